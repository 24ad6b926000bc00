import { useLocale, useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { ActionForm } from "#components/forms/action-form";
import { DraftTextField } from "#components/forms/draft-text-field";
import type { ActionMutationOptions, ServerAction } from "#components/hooks/use-action-mutation";
import { Dialog } from "#components/ui/dialog";
import { Checkbox } from "#components/ui/field";
import { Notice } from "#components/ui/notice";
import { SegmentedControl } from "#components/ui/segmented-control";
import type { Selection } from "#lib/core/applicants/filter";
import type { NewDecision } from "#lib/features/decisions/decide";
import type { DecisionPreview } from "#lib/features/decisions/preview-decision";
import { DecisionChoice } from "#lib/platform/db/generated/enums";
import { useDecisionPreview } from "./use-decision-preview.tsx";

export interface DecideActions {
  previewDecision: ServerAction<Selection, DecisionPreview>;
  decideApplicants: ServerAction<NewDecision>;
}

interface Props extends ActionMutationOptions {
  selection: Selection;
  /** Added to the title, for pages that show several applicants. */
  applicantLabel?: string;
  /** For one applicant: the revision on screen. */
  revisionId?: string;
  actions: DecideActions;
  onSuccess?(): void;
  onClose(): void;
}

export function DecideDialog({
  selection,
  applicantLabel,
  revisionId,
  actions,
  invalidates,
  onSuccess,
  onClose,
}: Props): ReactNode {
  const t = useTranslations();
  const [choice, setChoice] = useState<DecisionChoice>();
  const { preview, error, hasNewDecisions, refetch } = useDecisionPreview(actions.previewDecision, selection);
  const { cycleId, filter, ids } = selection;
  const draftKey = `decision ${cycleId} ${filter.round} ${ids?.length === 1 ? ids[0] : "bulk"}`;
  const locale = useLocale();
  const laterEffect = choice === "advance" ? "restored" : "suspended";
  const laterDecisionCount = (choice && preview?.laterDecisionCounts[laterEffect]) || 0;

  async function submitDecision(decision: NewDecision): ReturnType<DecideActions["decideApplicants"]> {
    const result = await actions.decideApplicants(decision);
    // With the old preview's counts, every retry after a conflict would fail too.
    if (result.serverError) refetch();
    return result;
  }

  return (
    <Dialog
      title={applicantLabel ? `${t("decide.open")}: ${applicantLabel}` : t("decide.open")}
      hint={
        preview ? t("decide.hint", { count: preview.total, round: preview.round.name[locale] }) : t("shell.loading")
      }
      onClose={onClose}
    >
      {error && <Notice tone="danger" title={error} />}
      <ActionForm
        action={submitDecision}
        buildInput={(fields) => ({
          selection,
          expected: preview?.total ?? 0,
          previousDecisionCount: preview?.previousDecisionCount,
          choice: choice as DecisionChoice,
          reason: String(fields.get("reason")),
          revisionId,
          override: fields.has("override"),
          changesLaterDecisions: fields.has("changesLaterDecisions"),
        })}
        invalidates={invalidates}
        onSuccess={() => {
          onSuccess?.();
          onClose();
        }}
        disabled={!preview?.total || !choice}
        submitLabel={t("decide.submit")}
      >
        <SegmentedControl<DecisionChoice>
          label={t("list.decision")}
          options={Object.values(DecisionChoice).map((value) => ({ value, label: t(`choice.${value}`) }))}
          value={choice}
          className="grid grid-cols-3"
          onChange={setChoice}
        />
        {choice === "advance" && preview?.nextRound && (
          <p className="text-sm text-soft">{t("decide.advances", { round: preview.nextRound.name[locale] })}</p>
        )}
        {preview?.nextRound &&
          choice &&
          choice !== "advance" &&
          preview?.roles.some(({ selected, advancing }) => selected > advancing) && (
            <Notice tone="warn" title={t("decide.withdraws")} />
          )}
        <ul className="max-h-40 space-y-1 overflow-y-auto text-sm">
          {preview?.roles.map(({ id, title, openings, advanced, advancing, selected }) => {
            const total = advanced + (choice === "advance" ? advancing : choice ? advancing - selected : 0);
            const exceedsOpenings = !preview.nextRound && openings !== null && total > openings;
            return (
              <li
                key={id}
                className={`flex justify-between gap-4 ${exceedsOpenings ? "font-medium text-warn" : "text-soft"}`}
              >
                <span>{title}</span>
                <span className="text-right">
                  {t("decide.advanced", { count: total })} ·{" "}
                  {openings === null
                    ? t("decide.noOpenings")
                    : t(exceedsOpenings ? "decide.overOpenings" : "decide.openings", { count: openings })}
                </span>
              </li>
            );
          })}
        </ul>
        <DraftTextField
          draftKey={draftKey}
          label={t("decide.reason")}
          hint={t("decide.reasonHint")}
          name="reason"
          maxLength={2000}
          required
        />
        {choice === "decline" && preview && preview.unratedCount > 0 && (
          <Notice tone="warn" title={t("errors.declinedUnread", { count: preview.unratedCount })}>
            <Checkbox name="override" required>
              {t("decide.override")}
            </Checkbox>
          </Notice>
        )}
        {laterDecisionCount > 0 && (
          <Notice tone="warn" title={t(`decide.laterDecisions.${laterEffect}`, { count: laterDecisionCount })}>
            <Checkbox key={laterEffect} name="changesLaterDecisions" required>
              {t("decide.confirmLater")}
            </Checkbox>
          </Notice>
        )}
        {preview?.total === 0 && <Notice tone="warn" title={t("selection.empty")} />}
        {hasNewDecisions && (
          <Notice tone="warn" title={t("selection.decidedMeanwhile")}>
            {preview?.choiceCounts
              .map(({ choice, count }) =>
                t("selection.currentChoice", { choice: t(`choice.${choice ?? "undecided"}`), count }),
              )
              .join(" · ")}
          </Notice>
        )}
      </ActionForm>
    </Dialog>
  );
}
