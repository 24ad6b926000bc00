import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { ActionForm } from "#components/forms/action-form";
import { type ServerAction, useActionMutation } from "#components/hooks/use-action-mutation";
import { Dialog } from "#components/ui/dialog";
import { Field } from "#components/ui/field";
import { Notice } from "#components/ui/notice";
import type { Invitation, InvitationResult, InvitationReview } from "#lib/features/people/invite-people";
import { AccessFields, OneTimeLink, readAccess } from "./access-fields.tsx";
import { InvitationReviewForm } from "./invitation-review.tsx";

export type InviteAction = ServerAction<Invitation, InvitationReview | InvitationResult>;

interface Props {
  companies: string[];
  invitePeople: InviteAction;
  onClose(): void;
}

export function InviteDialog({ companies, invitePeople, onClose }: Props): ReactNode {
  const t = useTranslations();
  const [outcome, setOutcome] = useState<InvitationReview | InvitationResult>();
  const { mutate, isPending, error } = useActionMutation(invitePeople);

  function renderBody(): ReactNode {
    if (outcome?.status === "review")
      return (
        <InvitationReviewForm
          isPending={isPending}
          error={error}
          review={outcome}
          onConfirm={(choice) => mutate({ invitees: outcome.invitees, choice }, setOutcome)}
        />
      );
    if (outcome?.links[0]) return <OneTimeLink link={outcome.links[0].link} />;
    if (outcome?.changedCount) return <Notice tone="accent" title={t("invitation.changed")} />;
    return (
      <ActionForm
        action={invitePeople}
        buildInput={(fields) => ({
          invitees: [{ name: String(fields.get("name")), email: String(fields.get("email")), ...readAccess(fields) }],
        })}
        onSuccess={setOutcome}
        submitLabel={t("people.createLink")}
      >
        <Field label={t("account.name")} name="name" maxLength={100} required autoComplete="off" />
        <Field label={t("account.email")} name="email" type="email" required autoComplete="off" />
        <AccessFields companies={companies} />
        {outcome && <Notice tone="warn" title={t("people.known")} />}
      </ActionForm>
    );
  }
  return (
    <Dialog title={t("people.invite")} onClose={onClose}>
      {renderBody()}
    </Dialog>
  );
}
