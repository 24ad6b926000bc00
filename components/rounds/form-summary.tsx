import { useLocale, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import type { RoundForm } from "#lib/core/rounds/form";
import { getWeight } from "#lib/core/rounds/weights";
import type { RoundOverview } from "#lib/features/rounds/get-round-overview";

export function FormSummary({
  form: { weights, briefing },
  competencies,
}: Pick<RoundOverview, "competencies"> & { form: RoundForm }): ReactNode {
  const t = useTranslations("roundSetup.form");
  const locale = useLocale();
  const labels = competencies.flatMap(({ id, name }) => {
    const weight = getWeight(weights, id);
    return weight ? `${name[locale]}${weight === 1 ? "" : ` ×${weight}`}` : [];
  });
  return (
    <dl className="grid gap-x-4 gap-y-1 text-sm leading-relaxed sm:grid-cols-[auto_1fr] [&>dt]:text-soft">
      <dt>{t("competencies")}</dt>
      <dd>{labels.join(", ") || t("overallOnly")}</dd>
      {briefing && (
        <>
          <dt>{t("briefing")}</dt>
          <dd className="wrap-anywhere whitespace-pre-wrap">{briefing}</dd>
        </>
      )}
    </dl>
  );
}
