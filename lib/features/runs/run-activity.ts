// A run's rate is computed from `Run.activeSeconds`, which excludes pauses, outages and time without a worker.
import { db } from "#lib/platform/db/client";
import { Prisma } from "#lib/platform/db/generated/client";
import { HEARTBEAT_SECONDS } from "./queue.ts";

/** True if the run has been working since `activeAt`. A longer gap than a heartbeat means that no worker was alive. */
const WAS_ACTIVE = Prisma.sql`
  status = 'running' AND problem IS NULL AND "activeAt" > now() - make_interval(secs => ${HEARTBEAT_SECONDS})`;

/** The `SET` assignments that account for a run's time since `activeAt`, according to its state before the update. */
export const ACTIVITY_ASSIGNMENTS = Prisma.sql`
  "activeSeconds" = "activeSeconds" + CASE WHEN ${WAS_ACTIVE} THEN greatest(0, extract(epoch FROM now() - "activeAt")) ELSE 0 END,
  "resumedAt" = CASE WHEN ${WAS_ACTIVE} THEN "resumedAt" ELSE now() END,
  "activeAt" = greatest("activeAt", now())`;

/** Accounts for the time of the running runs that a worker can process. It skips locked rows, so it never waits. */
export async function recordWorkerActivity(workerHasModel: boolean): Promise<void> {
  await db.$executeRaw`
    UPDATE "Run" SET ${ACTIVITY_ASSIGNMENTS} WHERE id IN (
      SELECT id FROM "Run" WHERE status = 'running' AND (${workerHasModel} OR NOT "usesModel") FOR NO KEY UPDATE SKIP LOCKED)`;
}
