import { z } from "zod";
import { type Actor, authorize } from "#lib/core/access/permissions";
import { lockCycle } from "#lib/core/applicants/lock-cycle";
import { matchTableIds } from "#lib/core/applicants/match-table-ids";
import { writeAuditEvent } from "#lib/core/audit/audit";
import { readTable } from "#lib/core/intake/read-table";
import { withUpload } from "#lib/core/intake/upload";
import { db } from "#lib/platform/db/client";
import type { Prisma } from "#lib/platform/db/generated/client";
import { UserError } from "#lib/platform/errors/user-error";
import { readCohorts } from "./read-cohorts.ts";
import { resetSnapshot } from "./snapshot.ts";

export const cohortsSchema = z.object({ cycleId: z.uuid() });

export interface CohortImport {
  attributes: string[];
  matched: number;
  /** The number of ids that are not in the cycle. Their rows are discarded. */
  unknown: number;
}

export const MAX_COHORT_BYTES = 20_000_000;

/**
 * Imports cohort data in one transaction. Each attribute in `upload` is replaced for the whole cycle; other attributes
 * are unchanged.
 */
export async function importCohorts(
  actor: Actor | undefined,
  cycleId: string,
  upload: AsyncIterable<Uint8Array>,
): Promise<CohortImport> {
  authorize(actor, "seeCohorts");
  const { sheets } = await withUpload(upload, MAX_COHORT_BYTES, readTable);
  const attributes = readCohorts(sheets);
  const names = attributes.map(({ name }) => name);
  const codes = new Set(attributes.flatMap(({ values }) => [...values.keys()]));

  return db.$transaction(async (tx) => {
    await removeAttributes(tx, cycleId, names);
    const { applicantsById, hasGeneratedIds } = await matchTableIds(tx, cycleId, [...codes]);
    const matched = Array.from(applicantsById, ([code, { key }]) => ({ id: key, code }));
    if (!matched.length && hasGeneratedIds) throw new UserError("cohortGeneratedIds");
    if (!matched.length) throw new UserError("cohortNoMatch");
    for (const { name, values } of attributes) {
      const stated = matched.filter(({ code }) => values.get(code));
      await tx.$executeRaw`
        INSERT INTO "Cohort" ("applicantId", attribute, value)
        SELECT id, ${name}, value
        FROM unnest(${stated.map(({ id }) => id)}::uuid[], ${stated.map(({ code }) => values.get(code))}::text[]) stated(id, value)`;
    }
    // The report is usually opened immediately, before autovacuum can update the planner's statistics.
    await tx.$executeRaw`ANALYZE (SKIP_LOCKED) "Cohort"`;
    const counts = { matched: matched.length, unknown: codes.size - matched.length };
    await writeAuditEvent(
      actor,
      "changed",
      "cohorts",
      { cycleId, detail: { attributes: names.length, ...counts } },
      tx,
    );
    return { attributes: names, ...counts };
  });
}

export async function deleteCohorts(actor: Actor | undefined, cycleId: string): Promise<void> {
  authorize(actor, "seeCohorts");
  await db.$transaction(async (tx) => {
    const values = await removeAttributes(tx, cycleId);
    await writeAuditEvent(actor, "erased", "cohorts", { cycleId, detail: { values } }, tx);
  });
}

/**
 * Locks the cycle, then deletes the attributes in `names` (default: all) and the snapshot. Returns the number of values
 * deleted. Throws `cohortHeld` if it would delete any under a legal hold, including during a re-import.
 */
async function removeAttributes(tx: Prisma.TransactionClient, cycleId: string, names?: string[]): Promise<number> {
  const { legalHold } = await lockCycle(tx, cycleId);
  const attribute = names && { in: names, mode: "insensitive" as const };
  const { count } = await tx.cohort.deleteMany({ where: { applicant: { cycleId }, attribute } });
  if (count && legalHold) throw new UserError("cohortHeld");
  await resetSnapshot(tx, cycleId);
  return count;
}
