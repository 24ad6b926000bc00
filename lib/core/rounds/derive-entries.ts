import type { AssignmentStatus, DecisionChoice, UserRole } from "#lib/platform/db/generated/enums";
import { isTerminalChoice } from "./choices.ts";

/** In the order in which `RoundEntry.reviewStatuses` stores them. */
const REVIEW_STATUSES = ["unassigned", "pending", "outdated", "conflict", "rated", "for", "against", "split"] as const;
export type ReviewStatus = (typeof REVIEW_STATUSES)[number];

export interface AssignmentFacts {
  isAssigned: boolean;
  hasConflict: boolean;
  /** The overall rating of the submission that counts. */
  overall: number | null;
  isOutdated: boolean;
  isReviewerActive: boolean;
  reviewerRole: UserRole;
  /** Whether the reviewer belongs to the applicant's company. */
  isCompanyMember: boolean;
}

export interface EntryFacts {
  choice: DecisionChoice | null;
  assignments: AssignmentFacts[];
}

export interface DerivedAssignment {
  status: AssignmentStatus | null;
  ratingDeviation: number;
  hasCoReviewer: boolean;
}

export interface DerivedEntry {
  isActive: boolean;
  hasEnded: boolean;
  reviewStatuses: ReviewStatus[];
  /** One for each of `EntryFacts.assignments`, in order. */
  assignments: DerivedAssignment[];
}

/** The precision of `Assignment.ratingDeviation`. */
const DEVIATION_DECIMALS = 8;

export const isSplit = (overallRatings: number[]): boolean =>
  overallRatings.some((rating) => rating >= 3) && overallRatings.some((rating) => rating <= 2);

function deriveStatus(facts: AssignmentFacts, hasEnded: boolean): AssignmentStatus | null {
  if (facts.hasConflict) return "conflict";
  if (facts.overall !== null && !facts.isOutdated) return "submitted";
  if (hasEnded) return null;
  const hasAccess = facts.isReviewerActive && (facts.reviewerRole !== "recruiter" || facts.isCompanyMember);
  if (!hasAccess) return facts.isAssigned ? "orphaned" : null;
  if (facts.overall !== null) return "outdated";
  return facts.isAssigned ? "pending" : null;
}

function deriveEntry({ assignments }: EntryFacts, isActive: boolean, hasEnded: boolean): DerivedEntry {
  const statuses = assignments.map((facts) => (isActive ? deriveStatus(facts, hasEnded) : null));
  const isCurrent = (index: number): boolean => statuses[index] === "submitted";
  const ratings = assignments.flatMap(({ overall }, index) => (isCurrent(index) ? (overall as number) : []));
  const ratingSum = ratings.reduce((sum, rating) => sum + rating, 0);
  // "All say yes" and "All say no" need the rating of every assigned reviewer.
  const isUnanimous =
    ratings.length > 0 &&
    !isSplit(ratings) &&
    assignments.every(({ isAssigned }, index) => !isAssigned || isCurrent(index));
  const conditions: Record<ReviewStatus, boolean> = {
    unassigned: !hasEnded && !assignments.some(({ isAssigned }, index) => isAssigned && statuses[index] !== "orphaned"),
    pending: assignments.some(({ isAssigned }, index) => isAssigned && statuses[index] !== null && !isCurrent(index)),
    outdated: assignments.some(({ overall, isOutdated }) => overall !== null && isOutdated),
    conflict: statuses.includes("conflict"),
    rated: ratings.length > 0,
    for: isUnanimous && ratings.every((rating) => rating >= 3),
    against: isUnanimous && ratings.every((rating) => rating <= 2),
    split: isSplit(ratings),
  };
  return {
    isActive,
    hasEnded,
    reviewStatuses: isActive ? REVIEW_STATUSES.filter((status) => conditions[status]) : [],
    assignments: assignments.map(({ overall }, index) => {
      const hasCoReviewer = isCurrent(index) && ratings.length > 1;
      const deviation = hasCoReviewer ? Number(overall) - (ratingSum - Number(overall)) / (ratings.length - 1) : 0;
      const ratingDeviation = Number(deviation.toFixed(DEVIATION_DECIMALS));
      return { status: statuses[index] ?? null, ratingDeviation, hasCoReviewer };
    }),
  };
}

/**
 * Computes one applicant's derived columns. `entries` has an element for each round, in order. An applicant is in every
 * round up to the first one that has not advanced them.
 */
export function deriveEntries(entries: EntryFacts[]): DerivedEntry[] {
  const stopIndex = entries.findIndex(({ choice }) => choice !== "advance");
  const hasEnded = isTerminalChoice(entries[stopIndex]?.choice ?? null);
  return entries.map((entry, index) => deriveEntry(entry, stopIndex < 0 || index <= stopIndex, hasEnded));
}
