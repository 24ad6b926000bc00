import { PgBoss } from "pg-boss";
import { z } from "zod";
import { log } from "#lib/platform/logging/log";
import { readSettings } from "#lib/platform/settings/settings";

export const QUEUE = "analyze";
export const HEARTBEAT_SECONDS = 10;

/** Jobs hold internal ids only. */
export const jobSchema = z.object({ runId: z.uuid(), applicantId: z.uuid(), urgent: z.boolean().optional() });
export type AnalysisJob = z.infer<typeof jobSchema>;

/** Starts pg-boss and creates the queue. With `supervise`, it also requeues the jobs of dead workers. */
export async function openQueue({ supervise }: { supervise: boolean }): Promise<PgBoss> {
  const boss = new PgBoss({
    connectionString: readSettings().DATABASE_URL,
    max: supervise ? 4 : 1,
    schedule: false,
    supervise,
    superviseIntervalSeconds: 2,
    monitorIntervalSeconds: 2,
  });
  // 57P01 (admin_shutdown) is expected: Postgres closes idle connections when it stops.
  boss.on("error", (error) => Object(error).code === "57P01" || log.error({ error }, "queue error"));
  await boss.start();
  // A job is retried until its applicant has a result, however long an outage or a pause lasts.
  await boss.createQueue(QUEUE, {
    heartbeatSeconds: HEARTBEAT_SECONDS,
    expireInSeconds: 23 * 3600,
    retentionSeconds: 10 * 365 * 86_400,
    deleteAfterSeconds: 3600,
    retryLimit: 2 ** 30,
    retryDelay: 1,
  });
  return boss;
}

let producer: Promise<PgBoss> | undefined;

/** Returns the shared pg-boss instance for enqueuing jobs. */
export function getQueueProducer(): Promise<PgBoss> {
  producer ??= openQueue({ supervise: false }).catch((error: unknown) => {
    producer = undefined;
    throw error;
  });
  return producer;
}
