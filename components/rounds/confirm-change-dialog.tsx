import { useLocale, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { ActionForm } from "#components/forms/action-form";
import { Dialog } from "#components/ui/dialog";
import type { ChangeResult } from "#lib/features/rounds/change-rounds";
import type { RoundChange } from "#lib/features/rounds/requests";
import { ChangeEffectsNotice } from "./change-effects.tsx";
import type { RoundDialogProps } from "./round-actions.tsx";

export interface PendingChange {
  change: RoundChange;
  result: ChangeResult;
}

interface Props extends RoundDialogProps, PendingChange {
  /** Called if the effects changed after they were shown, so that they need confirmation again. */
  onOutdated(pending: PendingChange): void;
}

export function ConfirmChangeDialog({ round, actions, change, result, onOutdated, onClose }: Props): ReactNode {
  const t = useTranslations("roundSetup");
  const name = round.name[useLocale()];
  const isRemoval = change.type === "remove";
  return (
    <Dialog
      title={t(isRemoval ? "confirmRemove" : "confirmMove", { name })}
      hint={isRemoval ? t("removeHint") : undefined}
      onClose={onClose}
    >
      <ActionForm
        action={actions.changeRounds}
        buildInput={() => ({ cycleId: round.cycleId, change, confirmedEffects: result.effects })}
        onSuccess={(latest) => (latest.isApplied ? onClose() : onOutdated({ change, result: latest }))}
        submitLabel={t(isRemoval ? "remove" : "move")}
      >
        <ChangeEffectsNotice result={result} isRemoval={isRemoval} />
      </ActionForm>
    </Dialog>
  );
}
