import { FLAG_KINDS_NEEDING_CONFIRMATION } from "#engines/preprocess/flags/flag";
import { buildApplicantAccessFilter, buildAssignmentFilter } from "#lib/core/access/access-scope";
import type { Actor } from "#lib/core/access/permissions";
import type { ReviewStatus } from "#lib/core/rounds/derive-entries";
import { listRounds, type Round, selectRound } from "#lib/core/rounds/round";
import { buildSearchFilter } from "#lib/core/search/search";
import { db } from "#lib/platform/db/client";
import type { Prisma } from "#lib/platform/db/generated/client";
import { requireFound } from "#lib/platform/errors/require-found";
import type { CountableApplicantFilter, CountableEntryFilter } from "./count-applicants.ts";
import type { Filter, Selection } from "./filter.ts";
import { buildGateFilter } from "./screening-filters.ts";

type EntryWhere = Prisma.RoundEntryWhereInput;

export interface ListConditions {
  /** Conditions that `RoundEntryCounter` can count. */
  entryColumns: CountableEntryFilter[];
  /** Conditions that `ApplicantCounter` can count. None evaluates to NULL, so each can be negated. */
  applicantColumns: CountableApplicantFilter[];
  relations: EntryWhere[];
}

export const buildReviewStatusFilter = (status: ReviewStatus): CountableEntryFilter => ({
  reviewStatuses: { has: status },
});

/** Matches the assignments in the actor's queue. An outdated rating is in it even if they were never assigned. */
export const buildQueueFilter = (actor: Actor): Prisma.AssignmentWhereInput => ({
  reviewerId: actor.id,
  status: { in: ["pending", "submitted", "outdated"] },
  OR: [{ assignedAt: { not: null } }, ...(actor.role === "evaluator" ? [] : [{ status: "outdated" as const }])],
});

/** Converts `filter`, except `round`, `role` and `q`, to conditions. */
export function buildListConditions(actor: Actor, filter: Filter, round: Round): ListConditions {
  const { reader, reading, decision, outcome, gate, flag, minScore, scoreBelow, score } = filter;
  const conditions: ListConditions = { entryColumns: [], applicantColumns: [], relations: [] };
  const { entryColumns, applicantColumns, relations } = conditions;
  const addApplicantRelation = (applicant: Prisma.ApplicantWhereInput): number => relations.push({ applicant });
  if (outcome) applicantColumns.push({ outcome, NOT: { outcome: null } });
  if (reader)
    relations.push({
      assignments: { some: { roundId: round.id, ...buildAssignmentFilter({ id: reader }), status: { not: null } } },
    });
  if (gate) addApplicantRelation(buildGateFilter(gate));

  if (flag === "held") applicantColumns.push({ alignmentBlocked: true });
  if (flag === "any") addApplicantRelation({ flags: { some: { OR: [{ verdict: null }, { verdict: "confirmed" }] } } });
  if (flag === "unconfirmed")
    addApplicantRelation({ flags: { some: { kind: { in: FLAG_KINDS_NEEDING_CONFIRMATION }, verdict: null } } });

  if (reading === "mine") relations.push({ assignments: { some: { roundId: round.id, ...buildQueueFilter(actor) } } });
  else if (reading === "orphaned") relations.push({ assignments: { some: { roundId: round.id, status: reading } } });
  else if (reading) entryColumns.push(buildReviewStatusFilter(reading));
  // Excludes applicants whose ratings are still hidden from `actor`. `for` and `against` have no pending reviewer.
  if (reading === "split" && round.state === "open")
    relations.push({ assignments: { none: { roundId: round.id, reviewerId: actor.id, status: "pending" } } });

  if (minScore !== undefined || scoreBelow !== undefined) relations.push({ score: { gte: minScore, lt: scoreBelow } });
  if (score === "missing") relations.push({ score: null });

  if (decision === "override") entryColumns.push({ override: true });
  else if (decision === "outdated") entryColumns.push({ outdatedBy: { not: null } });
  else if (decision) entryColumns.push({ choice: decision === "undecided" ? null : decision });
  return conditions;
}

export const joinListConditions = ({ entryColumns, applicantColumns, relations }: ListConditions): EntryWhere[] => [
  ...entryColumns,
  ...applicantColumns.map((applicant) => ({ applicant })),
  ...relations,
];

/** Matches the active entries that `actor` can access. An evaluator needs an assignment in the entry's round. */
export function buildEntryAccessFilter(actor: Actor): EntryWhere {
  if (actor.role === "evaluator") return { isActive: true, assignments: { some: buildAssignmentFilter(actor) } };
  return { isActive: true, applicant: actor.role === "admin" ? undefined : buildApplicantAccessFilter(actor) };
}

/** Converts a selection in `round` to an entry filter, restricted to the entries that `actor` can access. */
export function buildSelectionFilter(actor: Actor, { filter, ids, excludedIds }: Selection, round: Round): EntryWhere {
  return {
    AND: [
      { roundId: round.id, applicantId: { in: ids, notIn: excludedIds } },
      buildEntryAccessFilter(actor),
      { roleId: filter.role, applicant: filter.q ? { search: buildSearchFilter(filter.q) } : undefined },
      ...joinListConditions(buildListConditions(actor, filter, round)),
    ],
  };
}

export interface AccessibleRounds {
  /** All rounds of the applicant's cycle, in order. */
  rounds: Round[];
  /** Those that the applicant is in, and in which the actor can access them. It is never empty. */
  accessibleRounds: Round[];
}

/** Throws `notFound` if `actor` can access the applicant in no round. */
export async function listApplicantRounds(actor: Actor, applicantId: string): Promise<AccessibleRounds> {
  const entries = await db.roundEntry.findMany({
    where: { applicantId, ...buildEntryAccessFilter(actor) },
    select: { round: { select: { id: true, cycleId: true } } },
  });
  const rounds = await listRounds(requireFound(entries[0]).round.cycleId);
  return { rounds, accessibleRounds: rounds.filter(({ id }) => entries.some(({ round }) => round.id === id)) };
}

/** Returns the accessible round with `key`, or the first accessible one if `key` is undefined. Throws `notFound`. */
export const requireApplicantRound = async (actor: Actor, applicantId: string, key?: string): Promise<Round> =>
  selectRound((await listApplicantRounds(actor, applicantId)).accessibleRounds, key);
