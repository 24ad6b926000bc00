import { lockCycle } from "#lib/core/applicants/lock-cycle";
import { db } from "#lib/platform/db/client";
import { log } from "#lib/platform/logging/log";
import {
  deleteApplicantRecords,
  deleteCycleRecords,
  ERASURE_TRANSACTION_OPTIONS,
  prepareErasure,
} from "./delete-records.ts";
import { clearPendingMarker, hasPendingMarker, readErasures } from "./erasure-log.ts";

export type ReplayCounts = Record<"applicantCount" | "cycleCount" | "invalidLineCount", number>;

/**
 * Erases what the erasure log lists and the database still has. Idempotent, and sends no webhook.
 * It ignores a restored legal hold, which must have been lifted before the original erasure.
 */
export async function replayErasures(): Promise<ReplayCounts> {
  const { records, invalidLineCount } = await readErasures();
  const counts = { applicantCount: 0, cycleCount: 0, invalidLineCount };
  await prepareErasure();
  for (const [cycleId, cycleRecords] of Map.groupBy(records, (record) => record.cycleId)) {
    if (!(await db.cycle.count({ where: { id: cycleId } }))) continue;
    await db.$transaction(async (tx) => {
      await lockCycle(tx, cycleId);
      const applicants = cycleRecords.flatMap(({ applicant }) => applicant ?? []);
      if (applicants.length < cycleRecords.length) {
        await deleteCycleRecords(tx, { via: "cli" }, cycleId);
        counts.cycleCount++;
        return;
      }
      for (const { id, tombstone } of applicants) {
        if (await tx.applicant.count({ where: { id } })) {
          await deleteApplicantRecords(tx, { via: "cli" }, id);
          counts.applicantCount++;
        } else {
          // An applicant imported after the backup still needs a tombstone, so that later imports skip them.
          await tx.tombstone.createMany({ data: { ...tombstone, cycleId }, skipDuplicates: true });
        }
      }
    }, ERASURE_TRANSACTION_OPTIONS);
  }
  await clearPendingMarker();
  return counts;
}

/** Finishes a restore that was killed between its commit and `replayErasures`. */
export async function replayPendingErasures(): Promise<void> {
  if (hasPendingMarker()) log.warn(await replayErasures(), "applied erasures again after a restore");
}
