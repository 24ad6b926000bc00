"use client";

import Link from "next/link";
import { useTranslations } from "next-intl";
import { type ReactNode, useEffect, useState, useTransition } from "react";
import { type ServerAction, useActionMutation } from "#components/hooks/use-action-mutation";
import { parseDraftKey } from "#components/reading/scorecard/draft-storage";
import { sendUnsentDrafts } from "#components/reading/scorecard/unsent-drafts";
import { Button, getButtonStyle } from "#components/ui/button";
import { Dialog } from "#components/ui/dialog";
import { setSigningOut } from "./session-channel.tsx";

/** Sends unsent drafts, then signs out. If any cannot be sent, asks for confirmation before deleting them. */
export function SignOutButton({ signOut }: { signOut: ServerAction<undefined> }): ReactNode {
  const t = useTranslations();
  const { mutate, isPending, error } = useActionMutation(signOut);
  const [isSending, startSending] = useTransition();
  const [unsentKeys, setUnsentKeys] = useState<string[]>([]);
  const closeDialog = (): void => setUnsentKeys([]);

  useEffect(() => {
    if (error && !isPending) setSigningOut(false);
  }, [error, isPending]);

  /** The sign-in page deletes the drafts, so that a failed sign-out loses nothing. */
  function discardAndSignOut(): void {
    closeDialog();
    setSigningOut(true);
    mutate(undefined);
  }

  function sendAndSignOut(): void {
    startSending(async () => {
      const { unsentKeys: remainingKeys } = await sendUnsentDrafts();
      if (remainingKeys.length) setUnsentKeys(remainingKeys);
      else discardAndSignOut();
    });
  }

  const firstUnsent = unsentKeys[0] && parseDraftKey(unsentKeys[0]);
  return (
    <>
      <Button variant="ghost" busy={isPending || isSending} onClick={sendAndSignOut}>
        {t("account.signOut")}
      </Button>
      {error && (
        <span role="alert" className="text-danger text-sm">
          {error}
        </span>
      )}
      {firstUnsent && (
        <Dialog
          title={t("drafts.unsent", { count: unsentKeys.length })}
          hint={t("drafts.unsentHint")}
          onClose={closeDialog}
        >
          <div className="flex flex-wrap gap-2">
            <Button variant="primary" busy={isSending} onClick={sendAndSignOut}>
              {t("shell.retry")}
            </Button>
            <Link
              href={`/applicants/${firstUnsent.applicantId}?round=${firstUnsent.round}`}
              prefetch={false}
              onClick={closeDialog}
              className={getButtonStyle()}
            >
              {t("drafts.open")}
            </Link>
            <Button className="text-danger" onClick={discardAndSignOut}>
              {t("drafts.discard")}
            </Button>
          </div>
        </Dialog>
      )}
    </>
  );
}
