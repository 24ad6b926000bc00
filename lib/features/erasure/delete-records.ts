import { type AuditPrincipal, writeAuditEvent } from "#lib/core/audit/audit";
import { writeTombstone } from "#lib/core/tombstones/tombstones";
import { recomputeSharedPassageFlags } from "#lib/features/imports/shared-flags";
import { dequeueApplicants } from "#lib/features/runs/dequeue-applicants";
import { getQueueProducer, QUEUE } from "#lib/features/runs/queue";
import { deleteCheckpoints, getApprovalGraph } from "#lib/features/screening/approval-graph";
import type { Prisma, Tombstone } from "#lib/platform/db/generated/client";

/** The timeout exceeds an import's, because an erasure waits for the import's cycle lock. */
export const ERASURE_TRANSACTION_OPTIONS = { timeout: 4 * 3_600_000 };

/** Creates the queue and checkpoint tables, from which an erasure deletes. Call it before the transaction. */
export async function prepareErasure(): Promise<void> {
  await Promise.all([getQueueProducer(), getApprovalGraph()]);
}

async function countRecords(
  tx: Prisma.TransactionClient,
  applicant: Prisma.ApplicantWhereInput,
): Promise<Record<string, number>> {
  const where = { applicant };
  return {
    applicants: await tx.applicant.count({ where: applicant }),
    revisions: await tx.revision.count({ where }),
    results: await tx.result.count({ where }),
    calls: await tx.call.count({ where }),
    scorecards: await tx.assignment.count({ where }),
    annotations: await tx.annotation.count({ where: { revision: where } }),
    decisions: await tx.decision.count({ where }),
    labels: await tx.label.count({ where: { result: where } }),
    experimentCalls: await tx.experimentCall.count({ where }),
  };
}

/** Deletes the applicant's row, which cascades to all their records. Requires the cycle's lock. */
export async function deleteApplicantRecords(
  tx: Prisma.TransactionClient,
  principal: AuditPrincipal,
  id: string,
): Promise<{ receiptId: number; tombstone: Tombstone }> {
  const tombstone = await writeTombstone(tx, id);
  await dequeueApplicants(tx, [id]);
  const detail = await countRecords(tx, { id });
  const { cycleId, externalId } = await tx.applicant.delete({ where: { id } });
  await deleteCheckpoints(tx, [id]);
  await recomputeSharedPassageFlags(tx, cycleId, [externalId]);
  return {
    receiptId: await writeAuditEvent(principal, "erased", "applicant", { cycleId, applicantId: id, detail }, tx),
    tombstone,
  };
}

/** Deletes the cycle and returns the receipt's id. Requires the cycle's lock. */
export async function deleteCycleRecords(
  tx: Prisma.TransactionClient,
  principal: AuditPrincipal,
  cycleId: string,
): Promise<number> {
  const detail = await countRecords(tx, { cycleId });
  await tx.$executeRaw`
      DELETE FROM pgboss.job WHERE name = ${QUEUE} AND group_id IN (SELECT id::text FROM "Run" WHERE "cycleId" = ${cycleId}::uuid)`;
  // Deleted first and in bulk, which is faster than a cascade for each applicant.
  await tx.assignment.deleteMany({ where: { round: { cycleId } } });
  await tx.roundEntry.deleteMany({ where: { round: { cycleId } } });
  const erased = await tx.$queryRaw<
    { id: string }[]
  >`DELETE FROM "Applicant" WHERE "cycleId" = ${cycleId}::uuid RETURNING id`;
  await deleteCheckpoints(
    tx,
    erased.map(({ id }) => id),
  );
  await tx.cycle.delete({ where: { id: cycleId } });
  return writeAuditEvent(principal, "erased", "cycle", { cycleId, detail }, tx);
}
