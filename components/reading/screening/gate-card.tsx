import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { ChoiceBadge } from "#components/decision/badges";
import { ActionForm } from "#components/forms/action-form";
import { useTimeFormatter } from "#components/hooks/use-time-formatter";
import { Checkbox, TextField } from "#components/ui/field";
import { SegmentedControl } from "#components/ui/segmented-control";
import type { VisibleCase } from "#lib/features/screening/get-case";
import { Choice } from "#lib/platform/db/generated/enums";
import { READING_QUERY_KEY } from "../reading-query.tsx";
import { useWorkspace } from "../workspace-context.tsx";
import type { SignOffDraftState } from "./use-sign-off-draft.tsx";

/** The sign-off form. If the suggestion is hidden, the reviewer must record their own choice before it is revealed. */
export function GateCard({ screening, draft, updateDraft }: { screening: VisibleCase } & SignOffDraftState): ReactNode {
  const t = useTranslations();
  const formatTime = useTimeFormatter();
  const { reading, actions } = useWorkspace();
  const { gate, signOffs, refusal, resultId, ownView, suggestion, escalations, findings } = screening;
  const { choice, reason, verdicts, escalate } = draft;
  const hasUnclearCriterion = findings.some(({ criterion, required }) => required && verdicts[criterion] === "unclear");
  const isUnjudged = findings.every(({ verdict }) => verdict === "unjudged");
  const isAutoEscalated = escalations.length > 0 || hasUnclearCriterion;
  const choiceInput = { applicantId: reading.id, choice: choice as Choice };
  const renderChoices = (label: string): ReactNode => (
    <SegmentedControl<Choice>
      label={label}
      options={Object.values(Choice).map((value) => ({ value, label: t(`choice.${value}`) }))}
      value={choice}
      onChange={(value) => updateDraft({ choice: value })}
    />
  );
  return (
    <section aria-label={t("case.signOff")} className="space-y-3 rounded-xl border border-edge bg-paper p-4 text-sm">
      <h3 className="font-semibold">
        {t(gate !== "closed" && refusal === "changedMeanwhile" ? "case.bypassed" : `screening.gate.${gate}`)}
      </h3>
      {signOffs.map(({ reviewerId, reviewer, at, choice, reason }) => (
        <div key={reviewerId}>
          <p className="flex flex-wrap items-center gap-1.5 text-soft text-xs">
            <ChoiceBadge choice={choice} /> {reviewer} · {formatTime(at)}
          </p>
          <p className="mt-1 whitespace-pre-wrap">{reason}</p>
        </div>
      ))}
      {suggestion && suggestion !== "hidden" && (
        <p className="rounded-lg bg-wash px-3 py-2">
          {t("case.suggested", { step: t(`choice.${suggestion}`) })}{" "}
          {ownView && t("case.ownView", { step: t(`choice.${ownView}`) })}
        </p>
      )}
      {(refusal === "seniorNeeded" || refusal === "screenAgain") && (
        <p className="text-soft">{t(`errors.${refusal}`)}</p>
      )}
      {refusal && reason && <TextField label={t("case.unsentReason")} value={reason} readOnly />}
      {!refusal && suggestion === "hidden" && (
        <ActionForm
          action={actions.recordPreDecision}
          buildInput={() => choiceInput}
          invalidates={READING_QUERY_KEY}
          disabled={!choice}
          submitLabel={t("case.recordView")}
        >
          <p className="text-soft">{t("case.viewHint")}</p>
          {renderChoices(t("case.view"))}
        </ActionForm>
      )}
      {!refusal && suggestion !== "hidden" && gate !== "closed" && (
        <ActionForm
          action={actions.submitSignOff}
          buildInput={() => ({ ...draft, ...choiceInput, gate, resultId })}
          invalidates={READING_QUERY_KEY}
          disabled={!choice}
          onSuccess={() => updateDraft({ reason: "" })}
          submitLabel={t(gate === "signOff" && (isAutoEscalated || escalate) ? "case.escalate" : "case.decide")}
        >
          <p className="text-soft">{t(isUnjudged ? "case.judgeHint" : "case.signHint")}</p>
          {renderChoices(t("list.decision"))}
          <TextField
            label={t("decide.reason")}
            value={reason}
            onChange={({ target }) => updateDraft({ reason: target.value })}
            maxLength={2000}
            required
          />
          {gate === "signOff" && !isAutoEscalated && (
            <Checkbox checked={escalate} onChange={({ target }) => updateDraft({ escalate: target.checked })}>
              {t("case.ask")}
            </Checkbox>
          )}
        </ActionForm>
      )}
    </section>
  );
}
