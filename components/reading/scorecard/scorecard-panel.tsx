import { Check } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Button } from "#components/ui/button";
import { Notice } from "#components/ui/notice";
import { useWorkspace } from "../workspace-context.tsx";
import { AssessmentScore } from "./assessment-score.tsx";
import { OthersRatings } from "./others-ratings.tsx";
import { ScorecardRow } from "./scorecard-row.tsx";

export function ScorecardPanel(): ReactNode {
  const t = useTranslations();
  const { reading, scorecard, openDialog } = useWorkspace();
  const { own, round, form, entry } = reading;
  if (own.hasConflict) return <Notice title={t("errors.steppedAside")} />;
  if (round.kind === "assessment") return <AssessmentScore />;
  const isOpen = round.state === "open";
  return (
    <>
      {form.briefing && (
        <Notice title={t("card.briefing")}>
          <span className="whitespace-pre-wrap">{form.briefing}</span>
        </Notice>
      )}
      {isOpen && entry.hasEnded && !scorecard.submittedCard && <Notice title={t("entry.ended")} />}
      <div className="flex items-center justify-between gap-3 px-1 text-[13px] text-soft leading-relaxed">
        {t(
          isOpen ? (scorecard.submittedCard ? "card.submittedHint" : `card.hint.${round.kind}`) : "entry.closedNotice",
        )}
        {isOpen && scorecard.isLocked && <Button onClick={() => scorecard.setUnlocked(true)}>{t("card.amend")}</Button>}
        {scorecard.isAmending && <Button onClick={scorecard.discardAmendment}>{t("card.discardAmendment")}</Button>}
      </div>
      <div className="space-y-1.5">
        {scorecard.rows.map((row) => (
          <ScorecardRow key={row} row={row} />
        ))}
      </div>
      {!reading.canDecide && <OthersRatings />}
      {own.assigned && isOpen && (
        <Button variant="ghost" onClick={() => openDialog("stepAside")}>
          {t("card.stepAside")}
        </Button>
      )}
    </>
  );
}

/** The footer below every tab: the scorecard's save status and its primary action. */
export function ScorecardBar(): ReactNode {
  const t = useTranslations("card");
  const { reading, scorecard, tab, setTab, submitScorecard, isSubmitting, submitError } = useWorkspace();
  const { status, draft, outdatedBy, isAmending, needsSubmission, rows, getEntry } = scorecard;
  if (reading.own.hasConflict || reading.round.kind === "assessment") return null;
  if (reading.round.state === "closed")
    return (
      scorecard.hasUnsubmittedContent && (
        <div className="shrink-0 border-t bg-paper px-4 py-2.5">
          <Notice tone="warn" title={t("closedUnsubmitted")} />
        </div>
      )
    );
  const ratedCount = rows.filter((row) => getEntry(row).rating !== null).length;
  const isLast = !reading.neighbours.unrated;
  const submitLabel = isAmending ? "submitAmendment" : isLast ? "submitLast" : "submit";
  function describeProgress(): string {
    if (!needsSubmission) return t("submitted");
    if (scorecard.submittedCard) return t(isAmending ? "amendmentPending" : "resubmitNeeded");
    return t("rated", { rated: ratedCount, total: rows.length });
  }
  return (
    <div className="shrink-0 space-y-2 border-t bg-paper px-4 py-2.5">
      {status === "conflict" && (
        <Notice tone="danger" title={t("conflict")}>
          <span className="mt-2 flex flex-wrap gap-2 text-ink">
            <Button onClick={() => draft.resolveConflict("theirs")}>{t("keepTheirs")}</Button>
            <Button onClick={() => draft.resolveConflict("mine")}>{t("keepMine")}</Button>
          </span>
        </Notice>
      )}
      {outdatedBy && status !== "refused" && <Notice tone="warn" title={t(`lookAgain.${outdatedBy}`)} />}
      {status === "offline" && <Notice tone="warn" title={t("offline")} />}
      {status === "refused" && <Notice tone="danger" title={scorecard.errorMessage ?? ""} />}
      {submitError && <Notice tone="danger" title={submitError} />}
      <div className="flex items-center justify-between gap-3">
        <output className="flex items-center gap-1 text-[13px] text-soft">
          {!needsSubmission && <Check className="size-4 text-accent" />}
          {describeProgress()}
          {(status === "saving" || (status === "saved" && scorecard.version > 0 && !scorecard.isLocked)) &&
            ` · ${t(status)}`}
        </output>
        {tab === "scorecard" || !needsSubmission ? (
          <Button variant={needsSubmission ? "primary" : "outline"} busy={isSubmitting} onClick={submitScorecard}>
            {t(needsSubmission ? submitLabel : isLast ? "leave" : "onward")}
          </Button>
        ) : (
          <Button variant={tab === "decision" ? "outline" : "primary"} key="open" onClick={() => setTab("scorecard")}>
            {t("open")}
          </Button>
        )}
      </div>
    </div>
  );
}
