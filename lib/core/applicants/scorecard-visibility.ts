import { type Actor, can } from "#lib/core/access/permissions";
import type { Round } from "#lib/core/rounds/round";
import type { Assignment, Prisma } from "#lib/platform/db/generated/client";
import type { ApplicationChange } from "#lib/platform/db/generated/enums";
import { type Card, cardSchema, mapEntries } from "./scorecard.ts";

export interface VisibleScorecard {
  readerId: string;
  reader: string;
  /** The round's key. */
  round: string;
  state: "waiting" | "submitted" | "amended" | "conflict" | "orphaned" | "unneeded";
  /** Set if the application changed after the submission. */
  outdatedBy: ApplicationChange | null;
  conflict?: string;
  /** Undefined unless the scorecard is submitted and visible to the actor. */
  card?: Card;
  submittedAt?: string;
}

export const WITH_SUBMISSION = {
  include: { reviewer: { select: { name: true } }, submission: true },
  orderBy: { reviewerId: "asc" },
} satisfies Prisma.AssignmentFindManyArgs;

export type AssignmentWithSubmission = Prisma.AssignmentGetPayload<typeof WITH_SUBMISSION>;

/**
 * Returns the submitted card, if any. Attaching a CV changes the revision's hash but no sentence, so unless the rating
 * is outdated, its citations are mapped to `currentHash`.
 */
export function readSubmittedCard(
  { submission, outdatedBy }: Pick<AssignmentWithSubmission, "submission" | "outdatedBy">,
  currentHash?: string,
): Card | undefined {
  if (!submission) return undefined;
  const card = cardSchema.parse(submission.content);
  if (outdatedBy || !currentHash) return card;
  return mapEntries(card, (entry) => ({
    ...entry,
    cites: entry.cites.map((cite) =>
      cite.revision === submission.revisionHash ? { ...cite, revision: currentHash } : cite,
    ),
  }));
}

/**
 * Whether others' ratings are withheld from `actor`. An evaluator must submit their own first, and so must a recruiter
 * or an admin who is assigned to the applicant in an open round.
 */
export function areRatingsHidden(
  actor: Actor,
  ownAssignment: Pick<Assignment, "status" | "submissionId"> | undefined,
  round: Pick<Round, "state">,
): boolean {
  if (!can(actor, "decide")) return !ownAssignment?.submissionId;
  return round.state === "open" && ownAssignment?.status === "pending";
}

function getState({ conflict, submission, status }: AssignmentWithSubmission): VisibleScorecard["state"] {
  if (conflict !== null) return "conflict";
  if (submission) return submission.version > 1 ? "amended" : "submitted";
  if (status === "orphaned") return "orphaned";
  return status === "pending" ? "waiting" : "unneeded";
}

/** Returns one applicant's scorecards in `round`, as visible to `actor`. Draft content is never included. */
export function filterVisibleScorecards(
  actor: Actor,
  assignments: AssignmentWithSubmission[],
  round: Pick<Round, "id" | "key" | "state">,
  { maskText, revisionHash }: { maskText?: (note: string) => string; revisionHash?: string } = {},
): { hidden: boolean; cards: VisibleScorecard[] } {
  const roundAssignments = assignments.filter(({ roundId }) => roundId === round.id);
  const ownAssignment = roundAssignments.find(({ reviewerId }) => reviewerId === actor.id);
  const hidden = areRatingsHidden(actor, ownAssignment, round);
  const cards = roundAssignments
    .filter((row) => row.submission || row.assignedAt || (can(actor, "decide") && row.conflict !== null))
    .map((row): VisibleScorecard => {
      // A mask in the reviewer's own note would confirm a guessed name.
      const maskNote = (note: string): string => (maskText && row.reviewerId !== actor.id ? maskText(note) : note);
      const card = hidden ? undefined : readSubmittedCard(row, revisionHash);
      return {
        readerId: row.reviewerId,
        reader: row.reviewer.name,
        round: round.key,
        state: getState(row),
        outdatedBy: row.submission && row.outdatedBy,
        conflict: row.conflict === null ? undefined : maskNote(row.conflict),
        card: card && mapEntries(card, (entry) => ({ ...entry, note: maskNote(entry.note) })),
        submittedAt: row.submission?.createdAt.toISOString(),
      };
    });
  return { hidden, cards };
}
