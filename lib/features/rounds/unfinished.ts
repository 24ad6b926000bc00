import type { Filter } from "#lib/core/applicants/filter";

/** Each kind of unfinished work, as the list filter that shows its applicants. `RoundEvent.unfinished` stores the keys. */
export const UNFINISHED_FILTERS = {
  undecided: { decision: "undecided" },
  hold: { decision: "hold" },
  waitlist: { decision: "waitlist" },
  outdatedDecision: { decision: "outdated" },
  pendingRating: { reading: "pending" },
  outdatedRating: { reading: "outdated" },
  orphanedRating: { reading: "orphaned" },
  missingScore: { score: "missing" },
  openSignOff: { gate: "signOff" },
  openEscalation: { gate: "escalation" },
} satisfies Record<string, Filter>;

export type UnfinishedKind = keyof typeof UNFINISHED_FILTERS;
export const UNFINISHED_KINDS = Object.keys(UNFINISHED_FILTERS) as UnfinishedKind[];

/** The number of applicants for each kind that has any. */
export type UnfinishedCounts = Partial<Record<UnfinishedKind, number>>;
