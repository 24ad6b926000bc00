import { APPLICANT_CHOICES } from "#lib/core/rounds/choices";
import { type Round, selectRound } from "#lib/core/rounds/round";
import { Prisma } from "#lib/platform/db/generated/client";
import { MIN_GROUP_SIZE } from "./disclosure.ts";

export const SUGGESTIONS = "suggestions";

/** A kind of outcome: a round's decisions, or the screening suggestions for the first round. */
export interface OutcomeKind {
  /** The round's key, or `SUGGESTIONS`. */
  key: string;
  roundId: string;
  /** The key of the round that selects the applicants for this one. */
  previousKey?: string;
}

/** Returns the kinds in recording order: an outcome counts only after the applicant's previous advance is recorded. */
export const listOutcomeKinds = (rounds: Round[]): OutcomeKind[] => [
  ...rounds.map(({ id, key }, index) => ({ key, roundId: id, previousKey: rounds[index - 1]?.key })),
  { key: SUGGESTIONS, roundId: selectRound(rounds, undefined).id },
];

/** Builds a query for the applicants whose outcome or role differs from their `ImpactRecord`. */
function selectChanges(cycleId: string, { key: kind, roundId, previousKey }: OutcomeKind): Prisma.Sql {
  // An applicant who withdrew or did not show up has no outcome, because the employer selected nothing.
  const choice =
    kind === SUGGESTIONS
      ? Prisma.sql`(SELECT suggestion FROM "ScreeningCase" WHERE "applicantId" = a.id)`
      : Prisma.sql`(SELECT choice FROM "RoundEntry" WHERE "applicantId" = a.id AND "roundId" = ${roundId}::uuid
          AND "isActive" AND choice <> ALL(${APPLICANT_CHOICES}::"DecisionChoice"[]))`;
  const isInRound = previousKey
    ? Prisma.sql`EXISTS (SELECT FROM "ImpactRecord" WHERE "applicantId" = a.id AND kind = ${previousKey} AND selected)`
    : Prisma.sql`true`;
  return Prisma.sql`
    SELECT id, o."roleId", o.selected, r."roleId" AS "oldRoleId", r.selected AS "oldSelected"
    FROM (SELECT id, "roleId", CASE WHEN ${isInRound} THEN ${choice} = 'advance' END AS selected FROM "Applicant" a WHERE "cycleId" = ${cycleId}::uuid) o
    LEFT JOIN "ImpactRecord" r ON r."applicantId" = o.id AND r.kind = ${kind}
    WHERE o.selected IS DISTINCT FROM r.selected OR o."roleId" <> r."roleId"`;
}

/**
 * Records changed outcomes in groups of at least `MIN_GROUP_SIZE` identical changes, so that two versions of a table
 * never differ by fewer applicants. Each of `shownRoleIds` has had its own table, so it is grouped separately. If
 * `shownRoleIds` is undefined, no table has been disclosed, and every change is recorded.
 */
export async function recordOutcomes(
  tx: Prisma.TransactionClient,
  cycleId: string,
  kind: OutcomeKind,
  shownRoleIds: string[] | undefined,
): Promise<{ recordedCount: number; pendingCount: number }> {
  const toGroup = (column: string): Prisma.Sql =>
    Prisma.sql`CASE WHEN ${Prisma.raw(column)} = ANY(${shownRoleIds ?? []}::uuid[]) THEN ${Prisma.raw(column)} END`;
  const [counts] = await tx.$queryRaw<[{ recordedCount: number; pendingCount: number }]>`
    WITH changes AS MATERIALIZED (
      SELECT *, count(*) OVER (PARTITION BY selected, "oldSelected", ${toGroup('"roleId"')}, ${toGroup('"oldRoleId"')})
        >= ${shownRoleIds ? MIN_GROUP_SIZE : 1} AS "isDue"
      FROM (${selectChanges(cycleId, kind)}) changed
    ), removed AS (
      DELETE FROM "ImpactRecord" r USING changes c WHERE "isDue" AND c.selected IS NULL AND "applicantId" = c.id AND kind = ${kind.key}
    ), written AS (
      INSERT INTO "ImpactRecord" ("applicantId", kind, "roleId", selected)
      SELECT c.id, ${kind.key}, c."roleId", selected FROM changes c JOIN "Applicant" a USING (id)
      WHERE "isDue" AND selected IS NOT NULL FOR KEY SHARE OF a
      ON CONFLICT ("applicantId", kind) DO UPDATE SET "roleId" = excluded."roleId", selected = excluded.selected
    )
    SELECT count(*) FILTER (WHERE "isDue")::int AS "recordedCount", count(*) FILTER (WHERE NOT "isDue")::int AS "pendingCount" FROM changes`;
  // The new rows are joined immediately, before autovacuum can update the planner's statistics.
  if (counts.recordedCount) await tx.$executeRaw`ANALYZE (SKIP_LOCKED) "ImpactRecord"`;
  return counts;
}
