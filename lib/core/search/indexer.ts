import { setImmediate as nextTurn } from "node:timers/promises";
import { computeFingerprints } from "#engines/preprocess/flags/fingerprints";
import { db } from "#lib/platform/db/client";
import { runPollingLoop } from "#lib/platform/process/polling-loop";
import { buildSearchEntry } from "./grams.ts";

const BATCH_SIZE = 1000;
const POLL_INTERVAL_MS = 2000;

/** Indexes up to `BATCH_SIZE` pending entries. Returns the number indexed. */
export function indexBatch(): Promise<number> {
  return db.$transaction(async (tx) => {
    const entries = await tx.$queryRaw<{ id: string; text: string }[]>`
      SELECT "applicantId" AS id, text FROM "SearchEntry" WHERE NOT indexed LIMIT ${BATCH_SIZE} FOR UPDATE SKIP LOCKED`;
    if (!entries.length) return 0;
    const rows: string[] = [];
    for (const { id, text } of entries) {
      const { grams, ...entry } = buildSearchEntry(text);
      rows.push(JSON.stringify({ id, ...entry, grams: `{${grams}}`, hashes: `{${computeFingerprints(text)}}` }));
      // Yields to the event loop, so that the worker's model calls are not blocked.
      await nextTurn();
    }
    // Lets the GIN index merge the batch in one pass. The pending list is then flushed, because every search would scan
    // it.
    await tx.$executeRaw`SELECT set_config('gin_pending_list_limit', '64MB', true), set_config('maintenance_work_mem', '128MB', true)`;
    await tx.$executeRaw`
      WITH fresh AS (
        SELECT * FROM json_to_recordset(${`[${rows}]`}::json) AS fresh (id uuid, grams int[], hashes int[], exact boolean, text text)
      ), fingerprints AS (
        INSERT INTO "Fingerprints" SELECT id, hashes FROM fresh ON CONFLICT ("applicantId") DO UPDATE SET hashes = excluded.hashes
      )
      UPDATE "SearchEntry" SET grams = fresh.grams, exact = fresh.exact, text = fresh.text, indexed = true, "hasSyllableGrams" = true
      FROM fresh WHERE "applicantId" = fresh.id`;
    await tx.$executeRaw`SELECT gin_clean_pending_list('"SearchEntry_grams_idx"')`;
    return entries.length;
  });
}

/**
 * Indexes imported applicants in the background until `signal` aborts. A search scans the text of unindexed entries,
 * which is slower but gives the same matches.
 */
export function runIndexer(signal: AbortSignal): Promise<void> {
  let indexedSinceAnalyzeCount = 0;
  return runPollingLoop(signal, POLL_INTERVAL_MS, async function index() {
    const indexedCount = await indexBatch();
    indexedSinceAnalyzeCount += indexedCount;
    if (indexedCount) return true;
    // With stale statistics that show a backlog, the planner may not use the index.
    if (indexedSinceAnalyzeCount >= BATCH_SIZE) await db.$executeRaw`ANALYZE "SearchEntry"`;
    indexedSinceAnalyzeCount = 0;
    return false;
  });
}
