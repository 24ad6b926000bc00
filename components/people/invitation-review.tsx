import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { Button } from "#components/ui/button";
import { Checkbox, toggleItem } from "#components/ui/field";
import { Notice } from "#components/ui/notice";
import type { Access } from "#lib/core/auth/person";
import type { InvitationChoice, InvitationReview } from "#lib/features/people/invite-people";

interface Props {
  review: InvitationReview;
  isPending: boolean;
  error?: string;
  onConfirm(choice: InvitationChoice): void;
}

/** Lists the access changes that an invitation would make to existing users. Only the checked ones are applied. */
export function InvitationReviewForm({ review, isPending, error, onConfirm }: Props): ReactNode {
  const t = useTranslations();
  const [acceptedEmails, setAcceptedEmails] = useState<string[]>([]);
  const [renewLinks, setRenewLinks] = useState(false);
  const { differences, newCount, pendingCount } = review;
  const isAllAccepted = acceptedEmails.length === differences.length;

  function formatAccess({ role, companies }: Access): string {
    const names = companies.map((name) => name || t("people.defaultCompany")).join(", ");
    return t(`people.roles.${role}`) + (names && ` (${names})`);
  }
  return (
    <>
      <Notice tone="warn" title={t("invitation.known", { count: differences.length + pendingCount })}>
        {t("invitation.nothingChanged", { count: newCount })}
      </Notice>
      {differences.length > 0 && (
        <fieldset>
          <legend className="font-medium text-sm">{t("invitation.differences")}</legend>
          <p className="my-1 text-soft text-xs">{t("invitation.differencesHint")}</p>
          {differences.length > 1 && (
            <Checkbox
              checked={isAllAccepted}
              onChange={() => setAcceptedEmails(isAllAccepted ? [] : differences.map(({ email }) => email))}
            >
              {t("invitation.acceptAll", { count: differences.length })}
            </Checkbox>
          )}
          <div className="max-h-64 overflow-y-auto">
            {differences.map(({ name, email, before, after }) => (
              <Checkbox
                key={email}
                checked={acceptedEmails.includes(email)}
                onChange={() => setAcceptedEmails(toggleItem(acceptedEmails, email))}
              >
                {name} <span className="text-soft">{email}</span>
                <span className="block">
                  {formatAccess(before)} → <strong className="font-semibold">{formatAccess(after)}</strong>
                </span>
              </Checkbox>
            ))}
          </div>
        </fieldset>
      )}
      {pendingCount > 0 && (
        <div className={differences.length ? "border-t pt-3" : undefined}>
          <Checkbox checked={renewLinks} onChange={() => setRenewLinks(!renewLinks)}>
            {t("invitation.renewLinks", { count: pendingCount })}
          </Checkbox>
        </div>
      )}
      {error && <Notice tone="danger" title={error} />}
      <Button
        variant="primary"
        className="w-full"
        busy={isPending}
        disabled={!(newCount || acceptedEmails.length || renewLinks)}
        onClick={() => onConfirm({ acceptedEmails, renewLinks })}
      >
        {t("invitation.confirm")}
      </Button>
    </>
  );
}
