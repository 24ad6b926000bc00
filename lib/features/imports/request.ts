import { z } from "zod";
import { LIMITS } from "#lib/core/intake/limits";
import { readOptionsSchema } from "#lib/core/intake/options";
import type { Problem } from "#lib/core/intake/problem";
import type { Intake } from "#lib/core/intake/read-applications";
import { createUserTextSchema } from "#lib/platform/db/text";
import type { Comparison } from "./describe-plan.ts";

export const previewSchema = z.object({ uploadId: z.uuid(), cycleId: z.uuid().optional(), options: readOptionsSchema });
export type PreviewRequest = z.input<typeof previewSchema>;

export const newCycleSchema = z.object({
  name: createUserTextSchema(200).trim().min(1),
  blind: z.boolean(),
  companies: z.array(createUserTextSchema(200).trim().min(1)).max(100),
});

export const whenChangedSchema = z.enum(["keep", "replace"]);
export type WhenChanged = z.infer<typeof whenChangedSchema>;

/** For a known id with another name: skip the row, update the stored applicant, or add a separate applicant. */
export const NAME_CHOICES = ["add", "replace", "keep"] as const;
export type NameChoice = (typeof NAME_CHOICES)[number];

const rowIdSchema = createUserTextSchema(LIMITS.idCharacters);

/** The admin's choices for rows that match a stored or erased applicant. Ids are as in the file. */
const choicesSchema = z.object({
  whenChanged: whenChangedSchema.optional(),
  nameChoices: z.array(z.object({ id: rowIdSchema, choice: z.enum(NAME_CHOICES) })).optional(),
  /** Applies to each id that `nameChoices` lacks. */
  whenNameDiffers: z.enum(NAME_CHOICES).optional(),
  allowErased: z.array(rowIdSchema).optional(),
  /** How many rows the preview showed as differing from a stored applicant. The choices apply to those alone. */
  previewedDifferenceCount: z.int().optional(),
});
export type ImportChoices = z.infer<typeof choicesSchema>;

/** What an import did with a row. `erased` rows are skipped. */
export const IMPORT_OUTCOMES = ["added", "replaced", "kept", "identical", "erased"] as const;
export type ImportOutcome = (typeof IMPORT_OUTCOMES)[number];

export const importSchema = z.object({
  uploadId: z.uuid(),
  options: readOptionsSchema,
  into: z.union([newCycleSchema, choicesSchema.extend({ cycleId: z.uuid() })]),
});
export type ImportRequest = z.input<typeof importSchema>;

/** The result of a dry run. Lists are truncated to `MAX_LISTED` items; counts are totals. */
export interface ImportPreview extends Pick<Intake, "encoding" | "sheets" | "notices"> {
  problems: Problem[];
  counts: Record<"applicants" | "misaligned" | "brokenRows", number>;
  /** Only for an import into an existing cycle. */
  comparison?: Comparison & { cycleName: string };
  misalignedIds: string[];
  /** The first applicant, as they would be stored. */
  example?: { id: string; name: string; role: string; answers: { question: string; text: string }[] };
}
