import { listAccessibleRoles } from "#lib/core/access/access-scope";
import { type Actor, authorize } from "#lib/core/access/permissions";
import type { Selection } from "#lib/core/applicants/filter";
import { buildReviewStatusFilter, buildSelectionFilter } from "#lib/core/applicants/select-applicants";
import { listRounds, type Round, type RoundSummary, selectRound } from "#lib/core/rounds/round";
import { countDecisionsByRole } from "#lib/features/cycles/round-report";
import { db } from "#lib/platform/db/client";
import type { Prisma } from "#lib/platform/db/generated/client";
import type { DecisionChoice } from "#lib/platform/db/generated/enums";

export interface DecisionPreview {
  round: RoundSummary;
  /** Undefined in the last round. */
  nextRound?: RoundSummary;
  total: number;
  unratedCount: number;
  previousDecisionCount: number;
  /** The selected applicants, by their current decision. */
  choiceCounts: { choice: DecisionChoice | null; count: number }[];
  /** The applicants with a decision in a later round, which advancing would restore, or another choice would suspend. */
  laterDecisionCounts: { restored: number; suspended: number };
  /** Per role: how many applicants are `selected`, are already `advanced`, and would be newly `advancing`. */
  roles: {
    id: string;
    title: string;
    openings: number | null;
    advanced: number;
    advancing: number;
    selected: number;
  }[];
}

/** Matches the entries that have neither a current rating nor a score. */
export const UNRATED_FILTER: Prisma.RoundEntryWhereInput = { NOT: buildReviewStatusFilter("rated"), score: null };

export const countPreviousDecisions = (
  tx: Prisma.TransactionClient,
  round: Round,
  entry: Prisma.RoundEntryWhereInput,
): Promise<number> => tx.decision.count({ where: { roundId: round.id, applicant: { entries: { some: entry } } } });

export async function countLaterDecisions(
  tx: Prisma.TransactionClient,
  round: Round,
  entry: Prisma.RoundEntryWhereInput,
): Promise<DecisionPreview["laterDecisionCounts"]> {
  const laterEntry = { round: { cycleId: round.cycleId, position: { gt: round.position } }, choice: { not: null } };
  const groups = await tx.roundEntry.groupBy({
    by: ["choice"],
    where: { AND: [entry, { applicant: { entries: { some: laterEntry } } }] },
    _count: true,
  });
  const suspended = groups.find(({ choice }) => choice === "advance")?._count ?? 0;
  return { suspended, restored: groups.reduce((sum, { _count }) => sum + _count, 0) - suspended };
}

export async function previewDecision(actor: Actor | undefined, selection: Selection): Promise<DecisionPreview> {
  authorize(actor, "decide");
  const roles = await listAccessibleRoles(actor, selection.cycleId);
  const rounds = await listRounds(selection.cycleId);
  const round = selectRound(rounds, selection.filter.round);
  const where = buildSelectionFilter(actor, selection, round);
  const [groups, unratedCount, previousDecisionCount, laterDecisionCounts, decisionCounts] = await Promise.all([
    db.roundEntry.groupBy({ by: ["roleId", "choice"], where, _count: true }),
    db.roundEntry.count({ where: { AND: [where, UNRATED_FILTER] } }),
    countPreviousDecisions(db, round, where),
    countLaterDecisions(db, round, where),
    countDecisionsByRole(
      roles.map(({ id }) => id),
      round.id,
    ),
  ]);
  const sumCounts = (subset: typeof groups): number => subset.reduce((total, group) => total + group._count, 0);
  return {
    round,
    nextRound: rounds[rounds.indexOf(round) + 1],
    total: sumCounts(groups),
    unratedCount,
    previousDecisionCount,
    choiceCounts: Array.from(
      Map.groupBy(groups, ({ choice }) => choice),
      ([choice, subset]) => ({ choice, count: sumCounts(subset) }),
    ),
    laterDecisionCounts,
    roles: roles
      .filter(({ id }) => groups.some(({ roleId }) => roleId === id))
      .map(({ id, title, openings }) => ({
        id,
        title,
        openings,
        advanced: decisionCounts[id]?.advance ?? 0,
        selected: sumCounts(groups.filter(({ roleId }) => roleId === id)),
        advancing: sumCounts(groups.filter(({ roleId, choice }) => roleId === id && choice !== "advance")),
      })),
  };
}
