import { isDeepStrictEqual } from "node:util";
import type { Prisma } from "#lib/platform/db/generated/client";
import type { ApplicationChange } from "#lib/platform/db/generated/enums";
import { UserError } from "#lib/platform/errors/user-error";
import { deriveEntries } from "./derive-entries.ts";
import { type ApplicantEntries, readEntries } from "./read-entries.ts";
import { refreshStatistics } from "./refresh-statistics.ts";
import { listRounds, type Round } from "./round.ts";

const BATCH_SIZE = 5000;

/**
 * Locks the entries of `applicantIds` until `tx` ends. Call it before changing their assignments or decisions. The lock
 * order is cycle, round, entries, assignments.
 */
export async function lockEntries(tx: Prisma.TransactionClient, applicantIds: string[]): Promise<void> {
  await tx.$executeRaw`
    SELECT FROM "RoundEntry" WHERE "applicantId" = ANY(${applicantIds}::uuid[])
    ORDER BY "applicantId", "roundId" FOR NO KEY UPDATE`;
}

/** Whether any field of `expected` differs in `stored`. */
const differs = (stored: object | undefined, expected: object): boolean =>
  !isDeepStrictEqual(stored, { ...stored, ...expected });

/** Returns the entry and assignment rows whose derived columns are stale. */
function findStaleRows(rounds: Round[], applicants: ApplicantEntries[]): Record<"entries" | "assignments", object[]> {
  const stale = { entries: [] as object[], assignments: [] as object[] };
  for (const { id: applicantId, roleId, position, entries } of applicants) {
    const storedEntries = rounds.map(({ id }) => entries.find(({ roundId }) => roundId === id));
    const derivedEntries = deriveEntries(storedEntries.map((entry) => entry ?? { choice: null, assignments: [] }));
    for (const [index, { assignments, ...derived }] of derivedEntries.entries()) {
      const [{ id: roundId, state }, stored] = [rounds[index] as Round, storedEntries[index]];
      if (state === "closed" && derived.isActive !== Boolean(stored?.isActive)) throw new UserError("laterRoundClosed");
      if ((stored || derived.isActive) && differs(stored, { ...derived, roleId }))
        stale.entries.push({ applicantId, roundId, roleId, position, ...derived });
      for (const [assignmentIndex, assignment] of (stored?.assignments ?? []).entries()) {
        const expected = { ...assignments[assignmentIndex], roleId };
        if (differs(assignment, expected))
          stale.assignments.push({ applicantId, roundId, reviewerId: assignment.reviewerId, ...expected });
      }
    }
  }
  return stale;
}

/**
 * Updates the derived columns of the applicants' entries and assignments, and creates the entries that they have
 * reached. Returns the number of rows written. Throws `laterRoundClosed` if one would enter or leave a closed round.
 */
export async function syncEntries(
  tx: Prisma.TransactionClient,
  cycleId: string,
  applicantIds: string[],
): Promise<number> {
  if (!applicantIds.length) return 0;
  await lockEntries(tx, applicantIds);
  const rounds = await listRounds(cycleId, tx);
  let rowCount = 0;
  for (let start = 0; start < applicantIds.length; start += BATCH_SIZE) {
    const applicants = await readEntries(tx, applicantIds.slice(start, start + BATCH_SIZE));
    const { entries, assignments } = findStaleRows(rounds, applicants);
    if (entries.length)
      rowCount += await tx.$executeRaw`
        INSERT INTO "RoundEntry" ("applicantId", "roundId", "roleId", position, "isActive", "hasEnded", "reviewStatuses")
        SELECT "applicantId", "roundId", "roleId", position, "isActive", "hasEnded", "reviewStatuses"
        FROM json_populate_recordset(NULL::"RoundEntry", ${JSON.stringify(entries)}::json)
        ON CONFLICT ("applicantId", "roundId") DO UPDATE SET "roleId" = excluded."roleId",
          "isActive" = excluded."isActive", "hasEnded" = excluded."hasEnded", "reviewStatuses" = excluded."reviewStatuses"`;
    if (assignments.length)
      rowCount += await tx.$executeRaw`
        UPDATE "Assignment" a SET "roleId" = n."roleId", status = n.status, "ratingDeviation" = n."ratingDeviation",
          "hasCoReviewer" = n."hasCoReviewer"
        FROM json_populate_recordset(NULL::"Assignment", ${JSON.stringify(assignments)}::json) n
        WHERE (a."applicantId", a."roundId", a."reviewerId") = (n."applicantId", n."roundId", n."reviewerId")`;
  }
  await refreshStatistics(tx, applicantIds.length);
  return rowCount;
}

/** Runs `syncEntries` for the applicants that match `where`, in any cycles. */
export async function syncMatchingEntries(
  tx: Prisma.TransactionClient,
  where: Prisma.ApplicantWhereInput,
): Promise<number> {
  const applicants = await tx.applicant.findMany({
    where,
    select: { id: true, cycleId: true },
    orderBy: { cycleId: "asc" },
  });
  let rowCount = 0;
  for (const [cycleId, rows] of Map.groupBy(applicants, ({ cycleId }) => cycleId))
    rowCount += await syncEntries(
      tx,
      cycleId,
      rows.map(({ id }) => id),
    );
  return rowCount;
}

/** Call it after adding, moving or removing a round. */
export const syncCycleEntries = (tx: Prisma.TransactionClient, cycleId: string): Promise<number> =>
  syncMatchingEntries(tx, { cycleId });

/** Call it after changing the access or the `active` flag of the users that match `reviewer`. */
export const syncReviewerEntries = (tx: Prisma.TransactionClient, reviewer: Prisma.UserWhereInput): Promise<number> =>
  syncMatchingEntries(tx, { assignments: { some: { reviewer, status: { in: ["pending", "outdated", "orphaned"] } } } });

/** Marks the ratings, drafts and decisions of `applicantIds` as made before `change`. A change of role takes precedence. */
export async function markOutdated(
  tx: Prisma.TransactionClient,
  cycleId: string,
  applicantIds: string[],
  change: ApplicationChange,
): Promise<void> {
  if (!applicantIds.length) return;
  await lockEntries(tx, applicantIds);
  await tx.$executeRaw`
    WITH entries AS (
      UPDATE "RoundEntry" SET "outdatedBy" = greatest("outdatedBy", ${change}::"BasisChange")
      WHERE "applicantId" = ANY(${applicantIds}::uuid[]) AND choice IS NOT NULL
    )
    UPDATE "Assignment" SET "outdatedBy" = greatest("outdatedBy", ${change}::"ApplicationChange")
    WHERE "applicantId" = ANY(${applicantIds}::uuid[]) AND ("submissionId" IS NOT NULL OR "hasDraftContent")`;
  await syncEntries(tx, cycleId, applicantIds);
}
