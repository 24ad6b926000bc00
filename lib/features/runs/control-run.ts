import { type Actor, authorize } from "#lib/core/access/permissions";
import { lockCycle } from "#lib/core/applicants/lock-cycle";
import { writeAuditEvent } from "#lib/core/audit/audit";
import { RUN_FINISHED_EVENT_INSERT } from "#lib/features/webhooks/queue-event";
import { db } from "#lib/platform/db/client";
import type { Prisma } from "#lib/platform/db/generated/client";
import type { RunStatus } from "#lib/platform/db/generated/enums";
import { getQueueProducer, QUEUE } from "./queue.ts";
import { ACTIVITY_ASSIGNMENTS } from "./run-activity.ts";

async function changeRunStatus(
  actor: Actor | undefined,
  cycleId: string,
  from: RunStatus,
  status: RunStatus,
): Promise<void> {
  authorize(actor, "manageCycles");
  await db.$transaction(async (tx) => {
    const count = await tx.$executeRaw`
      UPDATE "Run" SET status = ${status}::"RunStatus", problem = NULL, ${ACTIVITY_ASSIGNMENTS}
      WHERE "cycleId" = ${cycleId}::uuid AND status = ${from}::"RunStatus"`;
    if (count) await writeAuditEvent(actor, "changed", "run", { cycleId, detail: { status } }, tx);
  });
}

/** Pauses the cycle's run. Calls in flight finish and are journalled; no new call is sent. */
export const pauseRun = (actor: Actor | undefined, cycleId: string): Promise<void> =>
  changeRunStatus(actor, cycleId, "running", "paused");

export const resumeRun = (actor: Actor | undefined, cycleId: string): Promise<void> =>
  changeRunStatus(actor, cycleId, "paused", "running");

/** Cancels the cycle's run. Stored results are kept, and the next run reuses journalled calls. */
export async function cancelRun(actor: Actor | undefined, cycleId: string): Promise<void> {
  authorize(actor, "manageCycles");
  await getQueueProducer();
  await db.$transaction(async (tx) => {
    await lockCycle(tx, cycleId);
    const runId = await cancelActiveRun(tx, cycleId);
    if (runId) await writeAuditEvent(actor, "changed", "run", { cycleId, detail: { runId, status: "cancelled" } }, tx);
  });
}

/**
 * Cancels the cycle's active run and returns its id. `tx` must hold the cycle's lock and commit soon: workers'
 * heartbeats block on the deleted jobs until then.
 */
export async function cancelActiveRun(tx: Prisma.TransactionClient, cycleId: string): Promise<string | undefined> {
  const where = { cycleId, status: { not: "finished" as const } };
  const run = await tx.run.findFirst({ where, select: { id: true } });
  if (!run) return undefined;
  // Lock applicants before the run, as `finishJob` does, to avoid a deadlock.
  await tx.applicant.updateMany({ where: { cycleId, queuedRunId: run.id }, data: { queuedRunId: null } });
  await tx.$executeRaw`
    WITH updated_runs AS (
      UPDATE "Run" SET status = 'finished', cancelled = true, problem = NULL, "finishedAt" = statement_timestamp()
      WHERE id = ${run.id}::uuid AND status <> 'finished' RETURNING *
    ) ${RUN_FINISHED_EVENT_INSERT}`;
  await tx.$executeRaw`DELETE FROM pgboss.job WHERE name = ${QUEUE} AND group_id = ${run.id}`;
  return run.id;
}
