import { listAccessibleRoles } from "#lib/core/access/access-scope";
import { type Actor, authorize } from "#lib/core/access/permissions";
import { countEntries } from "#lib/core/applicants/count-applicants";
import { formatDay, getEndOfDayMs } from "#lib/core/applicants/days";
import { buildReviewStatusFilter } from "#lib/core/applicants/select-applicants";
import { type RoundSummary, requireRound } from "#lib/core/rounds/round";
import { db } from "#lib/platform/db/client";
import type { DecisionChoice } from "#lib/platform/db/generated/enums";

export type DecisionCounts = Record<DecisionChoice | "undecided", number>;

export interface ReaderReport {
  id: string;
  name: string;
  active: boolean;
  /** It includes `orphaned`. */
  assigned: number;
  submitted: number;
  /** Unsubmitted assignments that the reviewer cannot open, because they were deactivated or lost access. */
  orphaned: number;
  conflicts: number;
  isBehind: boolean;
  /**
   * The reader's overall rating minus the co-readers' mean, averaged over the applicants that have a co-reader's
   * rating.
   */
  leniency: number | null;
  shared: number;
}

export interface RoundReport {
  round: RoundSummary;
  dueOn: string | null;
  roles: Record<string, DecisionCounts>;
  readers: ReaderReport[];
  overrideCount: number;
  /** The numbers of applicants with a rating, and with a decision, from before their application was replaced. */
  outdatedCounts: { ratings: number; decisions: number };
}

const PROGRESS_TOLERANCE = 0.1;

export async function countDecisionsByRole(
  roleIds: string[],
  roundId: string,
): Promise<Record<string, DecisionCounts>> {
  const groups = await db.roundEntryCounter.groupBy({
    by: ["roleId", "choice"],
    where: { roundId, isActive: true, roleId: { in: roleIds } },
    _sum: { count: true },
  });
  const zeroCounts = { advance: 0, hold: 0, waitlist: 0, decline: 0, withdrawn: 0, noShow: 0, undecided: 0 };
  const roles = Object.fromEntries(roleIds.map((id) => [id, { ...zeroCounts }]));
  for (const { roleId, choice, _sum } of groups)
    (roles[roleId] as DecisionCounts)[choice ?? "undecided"] += _sum.count ?? 0;
  return roles;
}

const readReaderCounts = (
  roleIds: string[],
  roundId: string,
): Promise<(Omit<ReaderReport, "isBehind"> & { since: Date | null })[]> => db.$queryRaw`
  SELECT u.id, u.name, u.active, assigned, submitted, orphaned, conflicts, shared, leniency,
    (SELECT min("assignedAt") FROM "Assignment" WHERE "reviewerId" = u.id AND "roundId" = ${roundId}::uuid) AS since
  FROM (
    SELECT "reviewerId", coalesce(sum(count) FILTER (WHERE status <> 'conflict'), 0)::int AS assigned,
      coalesce(sum(count) FILTER (WHERE status = 'submitted'), 0)::int AS submitted,
      coalesce(sum(count) FILTER (WHERE status = 'orphaned'), 0)::int AS orphaned,
      coalesce(sum(count) FILTER (WHERE status = 'conflict'), 0)::int AS conflicts,
      coalesce(sum(count) FILTER (WHERE "hasCoReviewer"), 0)::int AS shared,
      sum("ratingDeviation")::float / nullif(sum(count) FILTER (WHERE "hasCoReviewer"), 0) AS leniency
    FROM "AssignmentCounter" WHERE "roleId" = ANY(${roleIds}::uuid[]) AND "roundId" = ${roundId}::uuid GROUP BY "reviewerId"
  ) counts JOIN "User" u ON u.id = "reviewerId" WHERE assigned + conflicts > 0 ORDER BY u.name`;

export async function getRoundReport(
  actor: Actor | undefined,
  cycleId: string,
  roundKey: string | undefined,
): Promise<RoundReport> {
  authorize(actor, "browse");
  const roleIds = (await listAccessibleRoles(actor, cycleId)).map(({ id }) => id);
  const round = await requireRound(cycleId, roundKey);
  const [roles, readers, overrideCount, ratings, decisions] = await Promise.all([
    countDecisionsByRole(roleIds, round.id),
    readReaderCounts(roleIds, round.id),
    countEntries(round.id, roleIds, { override: true }),
    countEntries(round.id, roleIds, buildReviewStatusFilter("outdated")),
    countEntries(round.id, roleIds, { outdatedBy: { not: null } }),
  ]);

  const dueOn = formatDay(round.dueOn);
  const reports = readers
    .map(({ since, ...reader }) => ({
      ...reader,
      isBehind:
        round.state === "open" && isBehindSchedule(reader.submitted / reader.assigned, since, dueOn, actor.timeZone),
    }))
    .sort((a, b) => Number(b.isBehind) - Number(a.isBehind));
  return { round, dueOn, roles, overrideCount, outdatedCounts: { ratings, decisions }, readers: reports };
}

/**
 * Whether incomplete work is overdue, or trails linear progress from `since` to `dueOn` by more than
 * `PROGRESS_TOLERANCE`.
 */
function isBehindSchedule(
  completedFraction: number,
  since: Date | null,
  dueOn: string | null,
  timeZone?: string,
): boolean {
  if (!dueOn || !since || !(completedFraction < 1)) return false;
  const [now, due] = [Date.now(), getEndOfDayMs(dueOn, timeZone)];
  return now > due || completedFraction < (now - since.getTime()) / (due - since.getTime()) - PROGRESS_TOLERANCE;
}
