import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Badge } from "#components/ui/badge";
import type { ApplicationChange, BasisChange, DecisionChoice } from "#lib/platform/db/generated/enums";

const CHOICE_TONES = {
  advance: "accent",
  hold: "warn",
  waitlist: "warn",
  decline: "danger",
  withdrawn: "neutral",
  noShow: "neutral",
} as const;

export function ChoiceBadge({ choice }: { choice: DecisionChoice | null }): ReactNode {
  const t = useTranslations("choice");
  return choice ? (
    <Badge tone={CHOICE_TONES[choice]}>{t(choice)}</Badge>
  ) : (
    <span className="text-soft text-xs">{t("undecided")}</span>
  );
}

export function OverallBadge({ rating }: { rating: number }): ReactNode {
  return <Badge tone={rating >= 3 ? "accent" : "danger"}>{useTranslations("overall")(String(rating) as "1")}</Badge>;
}

type OutdatedBadgeProps =
  { subject: "rating"; change: ApplicationChange | null } | { subject: "decision"; change: BasisChange | null };

/** Marks a rating or a decision that was made before `change`. It renders nothing if `change` is null. */
export function OutdatedBadge({ subject, change }: OutdatedBadgeProps): ReactNode {
  const t = useTranslations("entry");
  if (!change) return null;
  return (
    <Badge tone="warn">{t(subject === "rating" ? `ratingOutdated.${change}` : `decisionOutdated.${change}`)}</Badge>
  );
}
