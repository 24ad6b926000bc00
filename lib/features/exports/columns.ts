import { createTranslator } from "use-intl/core";
import type { Language } from "#engines/essay/language";
import type { Competency } from "#engines/talent/talent-model";
import type { VisibleScorecard } from "#lib/core/applicants/scorecard-visibility";
import type { Round } from "#lib/core/rounds/round";
import { computeWeightedRating, type Weights } from "#lib/core/rounds/weights";
import type { Decision, RoundEntry } from "#lib/platform/db/generated/client";
import type { Column } from "#lib/platform/files/column";
import { messages } from "#lib/platform/i18n/messages";
import { formatIsoTime, getSystemTimeZone } from "#lib/platform/i18n/time-zone";

/** One applicant in one round. */
export interface RoundRecord {
  applicant: { externalId: string; name: string };
  role?: { title: string; company: { name: string } };
  round: Round;
}

export interface DecisionRecord extends RoundRecord {
  entry: RoundEntry;
  /** Newest first. Empty if the applicant is undecided. */
  decisions: (Omit<Decision, "basis"> & { author: { name: string } })[];
}

export interface RatingRecord extends RoundRecord {
  /** Its `card` is undefined if the rating is withheld from the actor. */
  scorecard: VisibleScorecard;
  weights: Weights;
}

function buildApplicantColumns(locale: Language): Column<RoundRecord>[] {
  const t = createTranslator({ locale, messages: messages[locale] });
  return [
    [t("export.id"), ({ applicant }) => applicant.externalId],
    [t("export.name"), ({ applicant }) => applicant.name],
    [t("export.company"), ({ role }) => role?.company.name ?? ""],
    [t("export.role"), ({ role }) => role?.title ?? ""],
    [t("export.round"), ({ round }) => round.name[locale]],
  ];
}

export function buildDecisionColumns(locale: Language, timeZone = getSystemTimeZone()): Column<DecisionRecord>[] {
  const t = createTranslator({ locale, messages: messages[locale] });
  return [
    ...buildApplicantColumns(locale),
    [t("export.decision"), ({ decisions: [latest] }) => t(`choice.${latest?.choice ?? "undecided"}`)],
    [t("export.reason"), ({ decisions: [latest] }) => latest?.reason ?? null],
    [t("export.decidedBy"), ({ decisions: [latest] }) => latest?.author.name ?? null],
    [t("export.decidedAt"), ({ decisions: [latest] }) => (latest ? formatIsoTime(latest.createdAt, timeZone) : null)],
    [t("export.override"), ({ decisions: [latest] }) => (latest?.override ? t("export.yes") : null)],
    [t("export.changes"), ({ decisions }) => (decisions.length ? decisions.length - 1 : null)],
    [t("export.score"), ({ entry }) => entry.score],
    [t("export.suspended"), ({ entry }) => (entry.isActive ? null : t("entry.suspended"))],
    [t("export.outdated"), ({ entry: { outdatedBy } }) => outdatedBy && t(`entry.decisionOutdated.${outdatedBy}`)],
  ];
}

export function buildRatingColumns(
  locale: Language,
  competencies: Competency[],
  timeZone = getSystemTimeZone(),
): Column<RatingRecord>[] {
  const t = createTranslator({ locale, messages: messages[locale] });
  function formatNotes({ scorecard: { card } }: RatingRecord): string {
    const notes = competencies.flatMap(({ id, name }) =>
      card?.competencies[id]?.note ? `${name[locale]}: ${card.competencies[id].note}` : [],
    );
    return [card?.overall.note, ...notes].filter(Boolean).join("\n");
  }
  return [
    ...buildApplicantColumns(locale),
    [t("export.reader"), ({ scorecard }) => scorecard.reader],
    [
      t("export.overall"),
      ({ scorecard: { card } }) => (card ? t(`overall.${String(card.overall.rating) as "1"}`) : t("export.withheld")),
    ],
    ...competencies.map(
      ({ id, name }): Column<RatingRecord> => [
        name[locale],
        ({ scorecard }) => scorecard.card?.competencies[id]?.rating ?? null,
      ],
    ),
    [t("export.notes"), formatNotes],
    [t("cardState.amended"), ({ scorecard }) => (scorecard.state === "amended" ? t("export.yes") : null)],
    [
      t("card.weighted"),
      ({ scorecard, weights }) => computeWeightedRating(scorecard.card?.competencies ?? {}, weights),
    ],
    [t("export.submittedAt"), ({ scorecard }) => formatIsoTime(new Date(scorecard.submittedAt as string), timeZone)],
    [t("export.outdated"), ({ scorecard: { outdatedBy } }) => outdatedBy && t(`entry.ratingOutdated.${outdatedBy}`)],
  ];
}
