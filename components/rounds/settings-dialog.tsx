import { useLocale, useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { ActionForm } from "#components/forms/action-form";
import { Dialog } from "#components/ui/dialog";
import { Checkbox, Field } from "#components/ui/field";
import { Notice } from "#components/ui/notice";
import type { SettingsRequest } from "#lib/features/rounds/requests";
import { ROUND_LIMITS } from "#lib/features/rounds/requests";
import type { RoundDialogProps } from "./round-actions.tsx";

const omitIfEqual = <T,>(value: T, initialValue: T): T | undefined => (value === initialValue ? undefined : value);

export function SettingsDialog({ round: currentRound, actions, onClose }: RoundDialogProps): ReactNode {
  const t = useTranslations("roundSetup");
  // Edits are relative to the values at opening, even if the page refreshes meanwhile.
  const [round] = useState(currentRound);
  const name = round.name[useLocale()];
  const [isBlind, setBlind] = useState(round.blind);
  const buildInput = (fields: FormData): SettingsRequest => ({
    cycleId: round.cycleId,
    key: round.key,
    name: omitIfEqual(String(fields.get("name")), name),
    dueOn: omitIfEqual(String(fields.get("dueOn")) || null, round.dueOn),
    blind: omitIfEqual(isBlind, round.blind),
    isUnmaskingConfirmed: fields.has("isUnmaskingConfirmed"),
  });
  return (
    <Dialog title={t("settings.title", { name })} onClose={onClose}>
      <ActionForm action={actions.updateRound} buildInput={buildInput} onSuccess={onClose} submitLabel={t("save")}>
        <Field
          name="name"
          label={t("name")}
          hint={t("settings.keyHint", { key: round.key })}
          defaultValue={name}
          required
          pattern=".*\S.*"
          maxLength={ROUND_LIMITS.name}
        />
        <Field name="dueOn" type="date" label={t("settings.dueOn")} defaultValue={round.dueOn ?? ""} max="9999-12-31" />
        <Checkbox checked={isBlind} onChange={(event) => setBlind(event.target.checked)}>
          {t("settings.blind")}
        </Checkbox>
        {round.blind && !isBlind && (
          <Notice tone="warn" title={t("settings.unmaskWarning")}>
            <Checkbox name="isUnmaskingConfirmed" required>
              {t("settings.unmaskConfirm")}
            </Checkbox>
          </Notice>
        )}
      </ActionForm>
    </Dialog>
  );
}
