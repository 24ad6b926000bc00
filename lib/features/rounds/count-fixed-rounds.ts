import type { Prisma } from "#lib/platform/db/generated/client";

/**
 * Returns the number of leading rounds that cannot be moved or removed: those up to the last one that has started. A
 * round has started once it has a submission, conflict of interest, decision, score or closing.
 */
export async function countFixedRounds(tx: Prisma.TransactionClient, cycleId: string): Promise<number> {
  // `OFFSET 0` stops Postgres from hashing a subquery, which would read its table for every cycle.
  const rounds = await tx.$queryRaw<{ hasStarted: boolean }[]>`
    SELECT EXISTS (SELECT FROM "RoundEvent" WHERE "roundId" = r.id)
      OR EXISTS (SELECT FROM "RoundEntryCounter" WHERE "roundId" = r.id AND choice IS NOT NULL)
      OR EXISTS (SELECT FROM "RoundForm" f JOIN "ScorecardSubmission" ON "formId" = f.id WHERE f."roundId" = r.id OFFSET 0)
      -- The counters avoid a scan of the assignments. A conflict in an inactive entry has no status.
      OR (EXISTS (SELECT FROM "AssignmentCounter" WHERE "roundId" = r.id AND coalesce(status, 'conflict') = 'conflict')
        AND EXISTS (SELECT FROM "Assignment" WHERE "roundId" = r.id AND conflict IS NOT NULL OFFSET 0))
      OR (kind = 'assessment' AND EXISTS (SELECT FROM "AssessmentScore" WHERE "roundId" = r.id OFFSET 0)) AS "hasStarted"
    FROM "Round" r WHERE "cycleId" = ${cycleId}::uuid ORDER BY position`;
  return rounds.findLastIndex(({ hasStarted }) => hasStarted) + 1;
}
