"use client";

import { KeyRound } from "lucide-react";
import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { ActionForm } from "#components/forms/action-form";
import type { ServerAction } from "#components/hooks/use-action-mutation";
import { Button } from "#components/ui/button";
import { Dialog } from "#components/ui/dialog";
import { Field } from "#components/ui/field";
import { Notice } from "#components/ui/notice";
import type { PasswordChange } from "#lib/core/auth/update-password";

interface Props {
  changePassword: ServerAction<PasswordChange, number>;
}

function PasswordForm({ changePassword }: Props): ReactNode {
  const t = useTranslations();
  const [newPassword, setNewPassword] = useState("");
  const [repeatedPassword, setRepeatedPassword] = useState("");
  const [endedSessionCount, setEndedSessionCount] = useState<number>();
  if (endedSessionCount !== undefined)
    return <Notice tone="accent" title={t("password.changed", { count: endedSessionCount })} />;
  const fieldProps = { type: "password", maxLength: 128, required: true };
  const isMismatched = !newPassword.startsWith(repeatedPassword);
  return (
    <ActionForm
      action={changePassword}
      onSuccess={setEndedSessionCount}
      submitLabel={t("password.change")}
      disabled={newPassword !== repeatedPassword}
    >
      <Field {...fieldProps} label={t("password.current")} name="currentPassword" autoComplete="current-password" />
      <Field
        {...fieldProps}
        label={t("password.new")}
        hint={t("account.passwordHint")}
        name="newPassword"
        autoComplete="new-password"
        minLength={8}
        onChange={(event) => setNewPassword(event.target.value)}
      />
      <Field
        {...fieldProps}
        label={t("password.repeat")}
        hint={isMismatched ? t("password.mismatch") : undefined}
        autoComplete="new-password"
        onChange={(event) => setRepeatedPassword(event.target.value)}
      />
    </ActionForm>
  );
}

export function PasswordButton({ changePassword }: Props): ReactNode {
  const t = useTranslations("password");
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button variant="ghost" aria-label={t("change")} title={t("change")} onClick={() => setOpen(true)}>
        <KeyRound />
      </Button>
      {isOpen && (
        <Dialog title={t("change")} hint={t("hint")} onClose={() => setOpen(false)}>
          <PasswordForm changePassword={changePassword} />
        </Dialog>
      )}
    </>
  );
}
