import { useLocale, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { ActionForm } from "#components/forms/action-form";
import { useVersionedEdit } from "#components/hooks/use-versioned-edit";
import { Button } from "#components/ui/button";
import { Dialog } from "#components/ui/dialog";
import { Checkbox, INPUT_STYLE, TextField } from "#components/ui/field";
import { Notice } from "#components/ui/notice";
import type { RoundForm } from "#lib/core/rounds/form";
import { getWeight } from "#lib/core/rounds/weights";
import type { RoundOverview } from "#lib/features/rounds/get-round-overview";
import { ROUND_LIMITS } from "#lib/features/rounds/requests";
import { FormSummary } from "./form-summary.tsx";
import type { RoundDialogProps } from "./round-actions.tsx";

interface FormDraft {
  briefing: string;
  /** The text of each weight field, by competency id. Null omits the competency. */
  weights: Record<string, string | null>;
}

type Props = RoundDialogProps & Pick<RoundOverview, "competencies">;

export function FormDialog({ round, competencies, actions, onClose }: Props): ReactNode {
  const t = useTranslations("roundSetup");
  const locale = useLocale();
  const { cycleId, key, form } = round;
  // The draft outlives the dialog, so that Escape loses no text.
  const { edit, setEdit: setDraft, isOutdated } = useVersionedEdit<FormDraft>(`roundForm:${round.id}`, form.version);
  const draft = edit ?? {
    briefing: form.briefing,
    weights: Object.fromEntries(Object.entries(form.weights).map(([id, weight]) => [id, weight ? `${weight}` : null])),
  };
  const setWeight = (id: string, text: string | null): void =>
    setDraft({ ...draft, weights: { ...draft.weights, [id]: text } });
  const weights = Object.fromEntries(Object.entries(draft.weights).map(([id, text]) => [id, Number(text)]));

  function handleSaved({ conflict }: { conflict?: RoundForm }): void {
    // After a conflict the page refreshes, which sets `isOutdated`.
    if (conflict) return;
    setDraft(undefined);
    onClose();
  }
  return (
    <Dialog title={t("form.title", { name: round.name[locale] })} hint={t("form.hint")} onClose={onClose}>
      <ActionForm
        action={actions.saveRoundForm}
        buildInput={() => ({ cycleId, key, baseVersion: form.version, weights, briefing: draft.briefing })}
        onSuccess={handleSaved}
        submitLabel={t(isOutdated ? "form.overwrite" : "save")}
      >
        <div className="space-y-1">
          <p className="flex justify-between font-medium text-sm">
            {t("form.competencies")} <span className="w-20">{t("form.weight")}</span>
          </p>
          {competencies.map(({ id, name }) => {
            const text = Object.hasOwn(draft.weights, id) ? (draft.weights[id] ?? null) : "1";
            const restoredText = `${getWeight(form.weights, id) || 1}`;
            return (
              <div key={id} className="flex items-center justify-between gap-3">
                <Checkbox checked={text !== null} onChange={() => setWeight(id, text === null ? restoredText : null)}>
                  {name[locale]}
                </Checkbox>
                <input
                  type="number"
                  aria-label={t("form.weightOf", { name: name[locale] })}
                  required
                  min={0.01}
                  max={ROUND_LIMITS.weight}
                  step="any"
                  disabled={text === null}
                  value={text ?? ""}
                  onChange={(event) => setWeight(id, event.target.value)}
                  className={`${INPUT_STYLE} w-20 shrink-0 tabular-nums disabled:opacity-40`}
                />
              </div>
            );
          })}
        </div>
        <TextField
          label={t("form.briefing")}
          hint={t("form.briefingHint")}
          maxLength={ROUND_LIMITS.briefing}
          value={draft.briefing}
          onChange={(event) => setDraft({ ...draft, briefing: event.target.value })}
        />
        {isOutdated && (
          <div role="alert" className="space-y-2">
            <Notice tone="warn" title={t("form.conflict")} />
            <FormSummary form={form} competencies={competencies} />
          </div>
        )}
        {edit && (
          <Button variant="ghost" className="w-full" onClick={() => setDraft(undefined)}>
            {t("form.discard")}
          </Button>
        )}
      </ActionForm>
    </Dialog>
  );
}
