import { Lock } from "lucide-react";
import Link from "next/link";
import { useLocale, useTranslations } from "next-intl";
import { type ReactNode, useId } from "react";
import { useDayFormatter } from "#components/hooks/use-day-formatter";
import { Badge } from "#components/ui/badge";
import type { RoundDetails, RoundOverview } from "#lib/features/rounds/get-round-overview";
import { FormSummary } from "./form-summary.tsx";
import { RoundHistory } from "./round-history.tsx";

interface Props extends Pick<RoundOverview, "competencies"> {
  round: RoundDetails;
  number: number;
  /** The admin's controls. */
  children?: ReactNode;
}

export function RoundCard({ round, number, competencies, children }: Props): ReactNode {
  const t = useTranslations("roundSetup");
  const [locale, formatDay, headingId] = [useLocale(), useDayFormatter(), useId()];
  const isClosed = round.state === "closed";
  return (
    <section aria-labelledby={headingId} className="grid gap-3 rounded-xl border bg-paper p-5">
      <div className="flex flex-wrap items-start justify-between gap-3">
        <div className="flex min-w-0 gap-3">
          <span className="grid size-7 shrink-0 place-items-center rounded-full bg-wash font-medium text-sm text-soft tabular-nums">
            {number}
          </span>
          <div className="min-w-0 space-y-1">
            <div className="flex flex-wrap items-center gap-2">
              <h2 id={headingId} className="wrap-anywhere font-semibold text-lg">
                {round.name[locale]}
              </h2>
              <Badge>{t(`kinds.${round.kind}`)}</Badge>
              <Badge tone={isClosed ? "warn" : "accent"}>
                {isClosed && <Lock />} {t(`states.${round.state}`)}
              </Badge>
            </div>
            <p className="flex flex-wrap gap-x-4 gap-y-1 text-sm text-soft">
              <Link href={`/cycles/${round.cycleId}?round=${round.key}`} className="text-ink underline">
                {t("applicantCount", { count: round.applicantCount })}
              </Link>
              <span>{round.dueOn ? t("dueOn", { day: formatDay(round.dueOn) }) : t("noDueDate")}</span>
              <span>{t(round.blind ? "blind" : "notBlind")}</span>
            </p>
          </div>
        </div>
        {children}
      </div>
      <div className="space-y-3 empty:hidden sm:pl-10">
        {round.kind !== "assessment" && <FormSummary form={round.form} competencies={competencies} />}
        {round.history.length > 0 && <RoundHistory history={round.history} />}
      </div>
    </section>
  );
}
