import { RUN_FINISHED_EVENT_INSERT } from "#lib/features/webhooks/queue-event";
import type { Prisma } from "#lib/platform/db/generated/client";
import { QUEUE } from "./queue.ts";

/** Removes `applicantIds` from their runs and deletes their jobs. A worker aborts such a job at its next heartbeat. */
export async function dequeueApplicants(tx: Prisma.TransactionClient, applicantIds: string[]): Promise<void> {
  // Lock applicants before the run, as `finishJob` does, to avoid a deadlock.
  await tx.$executeRaw`
    WITH queued AS (
      SELECT id, "queuedRunId" AS run FROM "Applicant" WHERE id = ANY(${applicantIds}::uuid[]) AND "queuedRunId" IS NOT NULL FOR NO KEY UPDATE
    ), released AS (UPDATE "Applicant" SET "queuedRunId" = NULL WHERE id IN (SELECT id FROM queued)),
    updated_runs AS (UPDATE "Run" SET total = total - removed_count,
      status = CASE WHEN done = total - removed_count THEN 'finished' ELSE status END,
      problem = CASE WHEN done < total - removed_count THEN problem END,
      "finishedAt" = CASE WHEN done = total - removed_count THEN now() END
    FROM (SELECT run, count(*) AS removed_count FROM queued GROUP BY run) runs WHERE id = run RETURNING "Run".*)
    ${RUN_FINISHED_EVENT_INSERT}`;
  await tx.$executeRaw`DELETE FROM pgboss.job WHERE name = ${QUEUE} AND data ->> 'applicantId' = ANY(${applicantIds}::text[])`;
}
