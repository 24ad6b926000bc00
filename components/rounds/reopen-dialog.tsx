import { useLocale, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { ActionForm } from "#components/forms/action-form";
import { useSessionState } from "#components/hooks/use-session-state";
import { Dialog } from "#components/ui/dialog";
import { TextField } from "#components/ui/field";
import { ROUND_LIMITS } from "#lib/features/rounds/requests";
import type { RoundDialogProps } from "./round-actions.tsx";

export function ReopenDialog({ round, actions, onClose }: RoundDialogProps): ReactNode {
  const t = useTranslations("roundSetup");
  const name = round.name[useLocale()];
  const [reason, setReason] = useSessionState(`roundReopening:${round.id}`, "");
  return (
    <Dialog title={t("reopen.title", { name })} hint={t("reopen.hint")} onClose={onClose}>
      <ActionForm
        action={actions.reopenRound}
        buildInput={() => ({ cycleId: round.cycleId, key: round.key, reason })}
        onSuccess={() => {
          setReason("");
          onClose();
        }}
        submitLabel={t("reopen.open")}
        disabled={!reason.trim()}
      >
        <TextField
          label={t("reopen.reason")}
          hint={t("reasonHint")}
          required
          maxLength={ROUND_LIMITS.reason}
          value={reason}
          onChange={(event) => setReason(event.target.value)}
        />
      </ActionForm>
    </Dialog>
  );
}
