import { buildApplicantAccessFilter } from "#lib/core/access/access-scope";
import { type Actor, authorize } from "#lib/core/access/permissions";
import { db } from "#lib/platform/db/client";
import { requireFound } from "#lib/platform/errors/require-found";
import { type AnalysisJob, getQueueProducer, QUEUE } from "./queue.ts";

/**
 * Moves the applicant's analysis job to the front of the queue. Does nothing if no job is queued.
 * Throws `notFound` if `actor` has no access to `applicantId`.
 */
export async function prioritizeApplicant(actor: Actor | undefined, applicantId: string): Promise<void> {
  authorize(actor, "review");
  const { queuedRunId: runId } = requireFound(
    await db.applicant.findFirst({
      where: { id: applicantId, ...buildApplicantAccessFilter(actor) },
      select: { queuedRunId: true },
    }),
  );
  if (!runId) return;
  const job: AnalysisJob = { runId, applicantId, urgent: true };
  await (await getQueueProducer()).update(QUEUE, job, { singletonKey: applicantId, priority: 1 });
}
