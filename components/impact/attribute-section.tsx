import { useFormatter, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Badge } from "#components/ui/badge";
import { Notice } from "#components/ui/notice";
import { Table } from "#components/ui/table";
import type { Assessment } from "#lib/features/impact/assess";
import { MIN_GROUP_SIZE } from "#lib/features/impact/disclosure";
import type { Comparison, Estimate } from "#lib/features/impact/statistics";
import { RatioPlot, RatioScale } from "./ratio-plot.tsx";

const VERDICT_TONES = { reference: "neutral", within: "neutral", uncertain: "warn", under: "danger" } as const;

export function AttributeSection({
  name,
  cohorts,
  others,
  withheldGap,
  drifting,
}: Assessment & { name: string }): ReactNode {
  const t = useTranslations("impact");
  return (
    <section className="space-y-2.5">
      <h2 className="font-semibold text-base">{name}</h2>
      {drifting?.map((cohort) => (
        <Notice key={cohort} tone="warn" title={t("drift", { cohort })}>
          {t("driftHint")}
        </Notice>
      ))}
      {withheldGap && (
        <Notice tone="warn" title={t("withheldGap")}>
          {t("withheldGapHint")}
        </Notice>
      )}
      {cohorts.length ? (
        <>
          <Table
            label={name}
            head={
              <>
                <th className="w-[16%]">{t("cohort")}</th>
                <th className="w-[9%] text-right">{t("decided")}</th>
                <th className="w-[9%] text-right">{t("advanced")}</th>
                <th className="w-[17%]">{t("rate")}</th>
                <th className="w-[16%]">{t("ratio")}</th>
                <td className="min-w-40">
                  <RatioScale />
                </td>
                <th className="w-[17%]">{t("verdict")}</th>
              </>
            }
          >
            {cohorts.map((row) => (
              <CohortRow key={row.cohort} {...row} />
            ))}
          </Table>
          <p className="text-soft text-xs">
            {others > 0 && `${t("others", { count: others })} `}
            {!drifting?.length && t(drifting ? "steady" : "untested")}
          </p>
        </>
      ) : (
        <Notice title={t("withheld")}>{t("withheldHint", { min: MIN_GROUP_SIZE })}</Notice>
      )}
    </section>
  );
}

function CohortRow({ cohort, total, selected, rate, ratio, verdict }: Comparison): ReactNode {
  const t = useTranslations("impact");
  const format = useFormatter();
  return (
    <tr className="tabular-nums">
      <th scope="row">{cohort}</th>
      <td className="text-right">{format.number(total)}</td>
      <td className="text-right">{format.number(selected)}</td>
      <td>
        <EstimateWithInterval
          {...rate}
          formatValue={(share) => format.number(share, { style: "percent", minimumFractionDigits: 1 })}
        />
      </td>
      {/* Rounded down, so that a ratio below 0.8 is never displayed as 0.80. */}
      <td>
        {ratio ? (
          <EstimateWithInterval {...ratio} formatValue={(value) => (Math.floor(value * 100 + 1e-9) / 100).toFixed(2)} />
        ) : (
          "1.00"
        )}
      </td>
      <td>
        <RatioPlot ratio={ratio} verdict={verdict} />
      </td>
      <td>
        <Badge tone={VERDICT_TONES[verdict]}>{t(`verdicts.${verdict}`)}</Badge>
      </td>
    </tr>
  );
}

function EstimateWithInterval({
  value,
  low,
  high,
  formatValue,
}: Estimate & { formatValue(value: number): string }): ReactNode {
  return (
    <>
      {formatValue(value)}{" "}
      <span className="whitespace-nowrap text-soft text-xs">
        ({formatValue(low)}–{formatValue(high)})
      </span>
    </>
  );
}
