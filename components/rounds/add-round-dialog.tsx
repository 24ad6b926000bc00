import { useLocale, useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { ActionForm } from "#components/forms/action-form";
import { Dialog } from "#components/ui/dialog";
import { Field, SelectField } from "#components/ui/field";
import type { ChangeResult } from "#lib/features/rounds/change-rounds";
import type { RoundDetails } from "#lib/features/rounds/get-round-overview";
import { NO_EFFECTS, ROUND_LIMITS } from "#lib/features/rounds/requests";
import { RoundKind } from "#lib/platform/db/generated/enums";
import { ChangeEffectsNotice } from "./change-effects.tsx";
import type { RoundDialogProps } from "./round-actions.tsx";

interface Props extends Omit<RoundDialogProps, "round"> {
  cycleId: string;
  rounds: RoundDetails[];
}

export function AddRoundDialog({ cycleId, rounds, actions, onClose }: Props): ReactNode {
  const t = useTranslations("roundSetup");
  const locale = useLocale();
  const [kind, setKind] = useState<RoundKind>("interview");
  const [pending, setPending] = useState<ChangeResult>();
  const lastFixedIndex = rounds.findLastIndex(({ isFixed }) => isFixed);
  return (
    <Dialog title={t("add.title")} onClose={onClose}>
      <ActionForm
        action={actions.changeRounds}
        buildInput={(fields) => ({
          cycleId,
          change: {
            type: "add" as const,
            name: String(fields.get("name")),
            kind,
            afterKey: String(fields.get("afterKey")) || null,
          },
          confirmedEffects: pending?.effects ?? NO_EFFECTS,
        })}
        onSuccess={(result) => (result.isApplied ? onClose() : setPending(result))}
        submitLabel={t(pending ? "add.confirm" : "add.submit")}
      >
        <div className="space-y-4" onChange={() => setPending(undefined)}>
          <Field name="name" label={t("name")} required pattern=".*\S.*" maxLength={ROUND_LIMITS.name} />
          <SelectField
            label={t("add.kind")}
            hint={t(`kindHints.${kind}`)}
            value={kind}
            onChange={(event) => setKind(event.target.value as RoundKind)}
          >
            {Object.values(RoundKind).map((option) => (
              <option key={option} value={option}>
                {t(`kinds.${option}`)}
              </option>
            ))}
          </SelectField>
          <SelectField name="afterKey" label={t("add.position")} defaultValue={rounds.at(-1)?.key}>
            {lastFixedIndex < 0 && <option value="">{t("add.first")}</option>}
            {rounds.slice(Math.max(lastFixedIndex, 0)).map(({ key, name }) => (
              <option key={key} value={key}>
                {t("add.after", { name: name[locale] })}
              </option>
            ))}
          </SelectField>
        </div>
        {pending && <ChangeEffectsNotice result={pending} />}
      </ActionForm>
    </Dialog>
  );
}
