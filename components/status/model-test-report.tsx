import { useLocale, useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { useTimeFormatter } from "#components/hooks/use-time-formatter";
import { Field } from "#components/ui/field";
import { Notice } from "#components/ui/notice";
import { describeReport } from "#lib/features/model-test/describe-report";
import { DEFAULT_CYCLE_SIZE, MAX_CYCLE_SIZE, type ModelTestReport } from "#lib/features/model-test/report";

export function ModelTestReportView({ report }: { report: ModelTestReport }): ReactNode {
  const t = useTranslations("modelTest");
  const formatTime = useTimeFormatter();
  const [cycleSize, setCycleSize] = useState(DEFAULT_CYCLE_SIZE);
  const { source, warnings, metrics } = describeReport(report, cycleSize, useLocale());
  return (
    <section aria-label={t("lastReport")} className="space-y-4 border-t pt-4">
      <div className="flex flex-wrap items-end justify-between gap-x-6 gap-y-3">
        <div className="min-w-0 flex-1 basis-80 text-sm">
          <h3 className="font-semibold">
            {t("lastReport")}{" "}
            <span className="ml-1 font-normal text-soft">{formatTime(report.finishedAt, "minute")}</span>
          </h3>
          <p className="mt-1 text-soft leading-relaxed wrap-anywhere">{source}</p>
        </div>
        <div className="w-44">
          <Field
            label={t("cycleSize")}
            type="number"
            min={1}
            max={MAX_CYCLE_SIZE}
            defaultValue={DEFAULT_CYCLE_SIZE}
            // While the input is invalid, the estimate keeps the last valid size, which its label states.
            onChange={({ target }) => target.value && target.validity.valid && setCycleSize(target.valueAsNumber)}
          />
        </div>
      </div>
      {warnings.map((warning) => (
        <Notice key={warning} tone="warn" title={warning} />
      ))}
      <dl className="grid gap-3 sm:grid-cols-2 lg:grid-cols-3">
        {metrics.map(({ name, label, value, detail }) => (
          <div key={name} className="rounded-lg border p-4">
            <dt className="font-medium text-sm">{label}</dt>
            <dd className="mt-1 font-semibold text-2xl tabular-nums tracking-tight">{value}</dd>
            <dd className="mt-2 text-[13px] text-soft leading-relaxed">{detail}</dd>
          </div>
        ))}
      </dl>
    </section>
  );
}
