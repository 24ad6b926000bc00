import { setTimeout as sleep } from "node:timers/promises";
import DataLoader from "dataloader";
import { type Call, callSchema, type Journal } from "#engines/model/journal";
import { db } from "#lib/platform/db/client";
import type { Lease } from "./leases.ts";

type CallRow = Call & { applicantId: string; isLeaseExpired: boolean };

const RETRY_DELAY_MS = 500;
const MAX_RETRIES = 12;

/**
 * Returns true or an error for each of `rows`. Skips an applicant locked by an erasure, so that other rows do not wait.
 * A row with `isLeaseExpired` is inserted only if the applicant has left the queue, as after an opt-out or a
 * cancellation. Otherwise another worker may own the job, and its result would not match the journal.
 */
async function insertCalls(rows: readonly CallRow[]): Promise<(true | Error)[]> {
  const present = await db.$queryRaw<{ id: string }[]>`
    WITH present AS (
      SELECT id, "queuedRunId" FROM "Applicant" WHERE id = ANY(${rows.map((row) => row.applicantId)}::uuid[]) FOR KEY SHARE SKIP LOCKED
    ), inserted AS (
      INSERT INTO "Call"
      SELECT call.* FROM jsonb_array_elements(${JSON.stringify(rows)}::jsonb) item,
        jsonb_populate_record(NULL::"Call", item || jsonb_build_object('createdAt', now())) call
      WHERE "applicantId" IN (SELECT id FROM present WHERE "queuedRunId" IS NULL OR NOT (item -> 'isLeaseExpired')::boolean)
      ON CONFLICT DO NOTHING
    ) SELECT id FROM present`;
  const ids = new Set(present.map(({ id }) => id));
  return rows.map(
    ({ applicantId }) => ids.has(applicantId) || new Error(`Applicant ${applicantId} is deleted or locked.`),
  );
}

/** Batches concurrent appends into one statement. */
const insertBatcher = new DataLoader(insertCalls, { cache: false, maxBatchSize: 100, batchScheduleFn: setImmediate });

export function createPostgresJournal(applicantId: string, lease?: Lease): Journal {
  return {
    read: async () => (await db.call.findMany({ where: { applicantId } })).map((call) => callSchema.parse(call)),
    async append(call) {
      // Retries, so that a completed model call survives a database restart.
      for (let retryCount = 0; ; retryCount++) {
        const isLeaseExpired = lease?.isValid() === false;
        try {
          await insertBatcher.load({ applicantId, isLeaseExpired, ...call });
          if (isLeaseExpired) throw lease.signal.reason;
          return;
        } catch (error) {
          if (!lease || isLeaseExpired || retryCount === MAX_RETRIES) throw error;
          // Jitter moves rows into different batches, so that a row that Postgres rejects does not fail the others
          // again.
          await sleep(RETRY_DELAY_MS * (0.5 + Math.random()));
        }
      }
    },
  };
}
