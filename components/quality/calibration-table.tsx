import { useFormatter, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Table } from "#components/ui/table";
import type { Estimate } from "#lib/features/impact/statistics";
import type { JudgeQuality } from "#lib/features/quality/get-quality";

const SAMPLES = ["random", "all"] as const;

export function CalibrationTable({ judges }: { judges: JudgeQuality[] }): ReactNode {
  const t = useTranslations("calibration");
  const format = useFormatter();
  const renderEstimate = ({ value, low, high }: Estimate, style: "percent" | "decimal"): ReactNode => {
    const fractionDigits = style === "percent" ? 0 : 2;
    const formatValue = (metricValue: number): string =>
      format.number(metricValue, {
        style,
        minimumFractionDigits: fractionDigits,
        maximumFractionDigits: fractionDigits,
      });
    return (
      <td className="whitespace-nowrap">
        {formatValue(value)}{" "}
        <span className="text-soft text-xs">{t("interval", { low: formatValue(low), high: formatValue(high) })}</span>
      </td>
    );
  };
  return (
    <Table
      label={t("title")}
      head={(["judge", "sample", "labels", "agreement", "kappa"] as const).map((column) => (
        <th key={column}>{t(column)}</th>
      ))}
    >
      {judges.flatMap(({ stage, model, promptVersion, ...samples }) =>
        SAMPLES.map((sample) => {
          const { labelCount, metrics } = samples[sample];
          return (
            <tr key={`${stage} ${model} ${promptVersion} ${sample}`} className="tabular-nums">
              {sample === SAMPLES[0] && (
                <th scope="rowgroup" rowSpan={SAMPLES.length} className="align-top">
                  {t(stage)}
                  <span className="block font-normal text-soft text-xs">
                    {model} · {promptVersion}
                  </span>
                </th>
              )}
              <td className="!pl-3">{t(sample)}</td>
              <td>{format.number(labelCount)}</td>
              {metrics ? (
                <>
                  {renderEstimate(metrics.agreement, "percent")}
                  {renderEstimate(metrics.kappa, "decimal")}
                </>
              ) : (
                <td colSpan={2} className="text-soft">
                  {t("tooFew")}
                </td>
              )}
            </tr>
          );
        }),
      )}
    </Table>
  );
}
