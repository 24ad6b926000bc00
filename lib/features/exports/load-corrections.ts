import { z } from "zod";
import type { TextMasker } from "#engines/masking/masker";
import { getAnnotatedPartId } from "#engines/result/part-id";
import {
  CORRECTION_KINDS,
  type CorrectionKind,
  filterAnnotationsInEffect,
} from "#lib/features/review/annotations-in-effect";
import { db } from "#lib/platform/db/client";

export const exportedCorrectionSchema = z.object({
  kind: z
    .enum(CORRECTION_KINDS)
    .describe("`correction` replaces a summary. `mark` adds a sentence to evidence, and `dismissal` removes one."),
  part: z.string().describe("The `id` of the summary or evidence."),
  sentence: z.int().nullable().describe("Set for a mark or a dismissal."),
  text: z.string().nullable().describe("Set for a correction. Masked if the result is."),
  correctedBy: z.string(),
  correctedAt: z.iso.datetime(),
});
type ExportedCorrection = z.infer<typeof exportedCorrectionSchema>;

/** Returns a lookup of the corrections in effect, oldest first, by revision id. */
export async function loadCorrections(
  revisionIds: string[],
): Promise<(revisionId: string, maskText: TextMasker) => ExportedCorrection[]> {
  const rows = await db.annotation.findMany({
    where: { revisionId: { in: revisionIds }, retractedAt: null, kind: { in: [...CORRECTION_KINDS] } },
    include: { author: { select: { name: true } } },
    orderBy: { createdAt: "asc" },
  });
  const rowsByRevision = Map.groupBy(rows, ({ revisionId }) => revisionId);
  return (revisionId, maskText) =>
    filterAnnotationsInEffect(rowsByRevision.get(revisionId) ?? []).map((row) => ({
      kind: row.kind as CorrectionKind,
      part: getAnnotatedPartId(row),
      sentence: row.sentence,
      text: row.text && maskText(row.text),
      correctedBy: row.author.name,
      correctedAt: row.createdAt.toISOString(),
    }));
}
