import { z } from "zod";
import { normalizeText } from "#engines/essay/normalize-text";
import { normalizeWhitespace } from "#engines/essay/terms";
import type { Problem } from "#lib/core/intake/problem";
import { createUserTextSchema } from "#lib/platform/db/text";

/** Limits per batch. `DOCUMENT_LIMITS` applies to each file. */
export const CV_LIMITS = { files: 3000, unzippedBytes: 3_000_000_000 };

const labelSchema = createUserTextSchema(200).overwrite(normalizeText).min(1);

export const destinationSchema = z.union([
  z.strictObject({ name: labelSchema, blind: z.boolean(), role: labelSchema }),
  // With `role`, an unmatched file creates an applicant. With `code`, the single file is attached to that applicant.
  z.strictObject({ cycleId: z.uuid(), role: labelSchema.optional(), allowErased: z.boolean().optional() }),
  z.strictObject({ cycleId: z.uuid(), code: labelSchema }),
]);
export type Destination = z.infer<typeof destinationSchema>;

export const cvRequestSchema = z.object({
  uploads: z
    .array(z.object({ uploadId: z.uuid(), name: z.string().max(300) }))
    .min(1)
    .max(CV_LIMITS.files),
  into: destinationSchema,
});
export type CvRequest = z.infer<typeof cvRequestSchema>;

const confirmationSchema = z.object({
  key: z.string().max(100),
  /** `add` creates an applicant even if the file matched a stored one. */
  action: z.enum(["attach", "add", "skip"]),
  /** The name in the CV. Empty if the CV states none. */
  name: createUserTextSchema(200).overwrite((name) => normalizeWhitespace(normalizeText(name))),
});
export type Confirmation = z.infer<typeof confirmationSchema>;

export const confirmRequestSchema = z.object({
  batchId: z.uuid(),
  confirmations: z.array(confirmationSchema).max(CV_LIMITS.files),
});
export type ConfirmRequest = z.infer<typeof confirmRequestSchema>;

/** A file that is not stored until an admin confirms its applicant. */
export interface CvQuestion {
  /** Includes the reason and the matched applicant, so that a stale confirmation does not apply. */
  key: string;
  file: string;
  /** `absentName`: the detected name is uncertain, and the CV does not contain the matched applicant's name. */
  reason: "uncertainName" | "absentName" | "differentName" | "generatedId";
  /** The stored applicant that the file was matched to. */
  applicant?: { id: string; name: string; hasCv: boolean };
  /** The first is the default. */
  actions: Confirmation["action"][];
  /** Candidate names, most likely first. */
  candidates: string[];
  excerpt: string;
}

export interface RejectedFile {
  file: string;
  problem: Problem;
}

export interface CvReport {
  /** Absent when no cycle has been created. */
  cycle?: { id: string; name: string };
  counts: Record<"added" | "attached" | "replaced" | "identical" | "named", number>;
  refused: RejectedFile[];
  /** If present, nothing has been stored: the batch waits for `confirmCvs`. */
  pending?: { batchId: string; questions: CvQuestion[]; readyCount: number };
}
