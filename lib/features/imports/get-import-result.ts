import { z } from "zod";
import { type Actor, authorize } from "#lib/core/access/permissions";
import { readAuditEntries } from "#lib/features/audit-log/read-audit";
import { IMPORT_OUTCOMES, type ImportOutcome } from "./request.ts";

export interface ImportResult {
  cycleName: string;
  counts: Record<ImportOutcome | "renumbered", number>;
}

const countsSchema = z.record(z.enum([...IMPORT_OUTCOMES, "renumbered"]), z.int());

/**
 * Returns the counts of the import of `uploadId` from its audit event, or undefined unless `actor` made that import.
 */
export async function getImportResult(
  actor: Actor | undefined,
  cycleId: string,
  uploadId: string,
): Promise<ImportResult | undefined> {
  authorize(actor, "browse");
  const where = {
    cycleId,
    actorId: actor.id,
    action: "changed",
    subject: "import",
    detail: { path: ["uploadId"], equals: uploadId },
  };
  const [entry] = await readAuditEntries(where, 1);
  if (!entry?.cycle) return undefined;
  const { uploadId: _, ...counts } = entry.detail;
  return { cycleName: entry.cycle, counts: countsSchema.parse(counts) };
}
