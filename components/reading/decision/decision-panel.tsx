import { useLocale, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { ChoiceBadge, OutdatedBadge } from "#components/decision/badges";
import { useTimeFormatter } from "#components/hooks/use-time-formatter";
import { Badge } from "#components/ui/badge";
import { Button } from "#components/ui/button";
import { isAwaitingSignOff } from "../finding-links.tsx";
import { AssessmentScore } from "../scorecard/assessment-score.tsx";
import { OthersRatings } from "../scorecard/others-ratings.tsx";
import { useWorkspace } from "../workspace-context.tsx";

export function DecisionPanel(): ReactNode {
  const t = useTranslations();
  const locale = useLocale();
  const formatTime = useTimeFormatter();
  const { reading, openDialog, setTab } = useWorkspace();
  const { decisions, round, own } = reading;
  const needsSignOff = isAwaitingSignOff(reading);
  return (
    <>
      <section className="space-y-3 rounded-xl border bg-paper p-4">
        <div className="flex items-center justify-between gap-3">
          <h3 className="font-semibold text-sm">
            {round.name[locale]}{" "}
            <ChoiceBadge choice={decisions.find((decision) => decision.round.key === round.key)?.choice ?? null} />
          </h3>
          <Button
            variant="primary"
            disabled={own.hasConflict || round.state === "closed"}
            onClick={() => (needsSignOff ? setTab("screening") : openDialog("decide"))}
          >
            {t(needsSignOff ? "decide.inScreening" : "decide.open")}
          </Button>
        </div>
        {round.state === "closed" && <p className="text-sm text-soft">{t("entry.closedNotice")}</p>}
        {decisions.length > 0 && (
          <ol aria-label={t("decide.history")} className="space-y-3 border-t pt-3 text-sm">
            {decisions.map(({ id, round, choice, reason, override, author, at, isSuspended, outdatedBy }) => (
              <li key={id}>
                <p className="flex flex-wrap items-center gap-1.5 text-soft text-xs">
                  <ChoiceBadge choice={choice} /> {override && <Badge tone="warn">{t("choice.override")}</Badge>}
                  {round.name[locale]} · {author} · {formatTime(at)}
                  <OutdatedBadge subject="decision" change={outdatedBy} />
                  {isSuspended && <Badge tone="warn">{t("entry.suspended")}</Badge>}
                </p>
                <p className="mt-1 whitespace-pre-wrap">{reason}</p>
              </li>
            ))}
          </ol>
        )}
      </section>
      {round.kind === "assessment" ? <AssessmentScore /> : <OthersRatings />}
    </>
  );
}
