import { useMutation } from "@tanstack/react-query";
import { useRouter } from "next/navigation";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { UploadDialog } from "#components/forms/upload-dialog";
import { fetchJson, getErrorMessage, saveFile } from "#components/hooks/http-client";
import { Button } from "#components/ui/button";
import { Notice } from "#components/ui/notice";
import type { Invitation, InvitationReply } from "#lib/features/people/invite-people";
import { InvitationReviewForm } from "./invitation-review.tsx";

const ROSTER_URL = "/api/roster";

function RosterOutcome({ initialReply }: { initialReply: InvitationReply }): ReactNode {
  const t = useTranslations();
  const router = useRouter();
  const { mutate, data, error, isPending } = useMutation({
    mutationFn: (invitation: Invitation) =>
      fetchJson<InvitationReply>(ROSTER_URL, { method: "PUT", body: JSON.stringify(invitation) }),
    onSuccess: () => router.refresh(),
  });
  const reply = data ?? initialReply;
  if (reply.status === "review")
    return (
      <InvitationReviewForm
        review={reply}
        isPending={isPending}
        error={error ? getErrorMessage(error, t) : undefined}
        onConfirm={(choice) => mutate({ invitees: reply.invitees, choice })}
      />
    );
  const { links, changedCount, unchangedCount, csv } = reply;
  return (
    <>
      <Notice
        tone="accent"
        title={t("invitation.rosterDone", { linkCount: links.length, changedCount, unchangedCount })}
      >
        {links.length > 0 && t("invitation.rosterDoneHint")}
      </Notice>
      {links.length > 0 && (
        <Button variant="primary" onClick={() => saveFile("invitations.csv", csv)}>
          {t("people.downloadLinks")}
        </Button>
      )}
    </>
  );
}

export function RosterDialog({ onClose }: { onClose(): void }): ReactNode {
  const t = useTranslations();
  return (
    <UploadDialog<InvitationReply>
      url={ROSTER_URL}
      title={t("people.roster")}
      hint={t("people.rosterHint")}
      onClose={onClose}
    >
      {(reply) => <RosterOutcome initialReply={reply} />}
    </UploadDialog>
  );
}
