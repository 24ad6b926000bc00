import { useFormatter, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Table } from "#components/ui/table";
import { STAGES } from "#engines/result/stages";
import type { SetupQuality } from "#lib/features/quality/get-quality";

const COLUMNS = ["parts", "firstPass", "rescued", "fallbacks", "failed", "removed", "helpful", "corrections"] as const;

/** Shows per-stage metrics for one model and prompt version: automatic counts, then reader feedback. */
export function SetupTable({ model, prompts, stages, readingCount, secondsPerReading }: SetupQuality): ReactNode {
  const t = useTranslations("quality");
  const format = useFormatter();
  const renderPercentage = (count: number, total: number, showCount = false): ReactNode =>
    total ? (
      <>
        {format.number(count / total, { style: "percent" })}
        {showCount && <span className="ml-1.5 text-soft text-xs">{t("outOf", { count, total })}</span>}
      </>
    ) : (
      "–"
    );
  const name = model || t("noModel");
  return (
    <div className="space-y-2">
      <div className="flex flex-wrap items-baseline gap-x-3 gap-y-1 text-sm">
        <h3 className="font-semibold">{name}</h3>
        {prompts && <span className="text-soft">{t("prompts", { version: prompts })}</span>}
        <span className="ml-auto text-soft">
          {secondsPerReading === null
            ? t("fewReadings", { readings: readingCount })
            : t("readingTime", { minutes: Math.round(secondsPerReading / 6) / 10, readings: readingCount })}
        </span>
      </div>
      <Table
        label={`${name} ${prompts}`}
        head={
          <>
            <th>{t("stage")}</th>
            {COLUMNS.map((column) => (
              <th key={column} className="text-right">
                {t(`columns.${column}`)}
              </th>
            ))}
          </>
        }
      >
        {stages.map((row) => (
          <tr key={row.stage} className="whitespace-nowrap tabular-nums [&>td]:text-right">
            <th scope="row">{t(`stages.${row.stage}`)}</th>
            <td>{format.number(row.partCount)}</td>
            <td>{renderPercentage(row.firstPassCount, model ? row.partCount : 0)}</td>
            <td>{renderPercentage(row.recoveredCount, row.rejectedCount, true)}</td>
            <td>{renderPercentage(row.fallbackCount, row.partCount)}</td>
            <td>{format.number(row.failedCount)}</td>
            <td>{STAGES[row.stage].hasPolicyFilter ? format.number(row.removedCount) : "–"}</td>
            <td>{renderPercentage(row.helpful, row.helpful + row.unhelpful, true)}</td>
            <td>{format.number(row.corrections)}</td>
          </tr>
        ))}
      </Table>
    </div>
  );
}
