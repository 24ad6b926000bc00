// A copy of each erasure outside the database, so that restoring an older backup does not undo it.
import { existsSync } from "node:fs";
import { appendFile, mkdir, readFile, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { z } from "zod";
import { readSettings } from "#lib/platform/settings/settings";

/** Internal ids and HMACs only. The HMAC key is in the database, and is deleted with its cycle. */
const recordSchema = z.object({
  cycleId: z.uuid(),
  /** Absent if the whole cycle was erased. */
  applicant: z
    .object({
      id: z.uuid(),
      tombstone: z.object({
        id: z.uuid(),
        idHash: z.string().nullable(),
        unpaddedHash: z.string().nullable(),
        contentHashes: z.array(z.string()),
      }),
    })
    .optional(),
});
export type ErasureRecord = z.infer<typeof recordSchema>;

export const getErasureLogPath = (): string =>
  join(/* turbopackIgnore: true */ readSettings().MITJUL_DATA_DIR, "erasures.jsonl");
const getPendingMarkerPath = (): string => `${getErasureLogPath()}.pending`;

/** Call it last in the erasure's transaction, so that no erasure commits without a record. */
export async function appendErasure(record: ErasureRecord): Promise<void> {
  const path = getErasureLogPath();
  await mkdir(dirname(path), { recursive: true, mode: 0o700 });
  const line = JSON.stringify({ erasedAt: new Date(), ...recordSchema.parse(record) });
  // The newline is a prefix, so that a line truncated by a full disk cannot corrupt the next record.
  await appendFile(path, `\n${line}`, { mode: 0o600, flush: true });
}

export async function readErasures(): Promise<{ records: ErasureRecord[]; invalidLineCount: number }> {
  const path = getErasureLogPath();
  const lines = existsSync(path) ? (await readFile(path, "utf8")).split("\n").filter((line) => line.trim()) : [];
  const records = lines.flatMap((line) => {
    try {
      return recordSchema.parse(JSON.parse(line));
    } catch {
      return [];
    }
  });
  return { records, invalidLineCount: lines.length - records.length };
}

/**
 * The marker exists from the start of a restore until its erasures are applied, so a worker can finish an interrupted
 * one.
 */
export const setPendingMarker = (): Promise<void> => writeFile(getPendingMarkerPath(), "", { flush: true });
export const hasPendingMarker = (): boolean => existsSync(getPendingMarkerPath());
export const clearPendingMarker = (): Promise<void> => rm(getPendingMarkerPath(), { force: true });
