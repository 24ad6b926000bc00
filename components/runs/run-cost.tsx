import { useFormatter, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import type { Progress } from "#lib/features/runs/get-progress";

export function RunCost(cost: NonNullable<Progress["cost"]>): ReactNode {
  const t = useTranslations("run.cost");
  const format = useFormatter();
  const formatTokenCount = (count: number): string => format.number(count, { notation: "compact" });
  const metrics = {
    rate: format.number(cost.applicantsPerHour),
    prompt: formatTokenCount(cost.promptTokens),
    output: formatTokenCount(cost.outputTokens),
    cache: cost.cacheHitRate === null ? t("unknown") : format.number(cost.cacheHitRate, { style: "percent" }),
  };
  return (
    <dl className="flex flex-wrap gap-x-5 gap-y-1 text-soft text-xs">
      {Object.entries(metrics).map(([name, value]) => (
        <div key={name} className="flex gap-1.5">
          <dt>{t(name as keyof typeof metrics)}</dt>
          <dd className="font-medium text-ink tabular-nums">{value}</dd>
        </div>
      ))}
    </dl>
  );
}
