import { z } from "zod";
import { normalizeWhitespace } from "#engines/essay/terms";
import { cleanCell } from "#lib/core/intake/clean-cell";
import { LIMITS } from "#lib/core/intake/limits";
import { whenChangedSchema } from "./request.ts";

const MAX_APPLICANTS = 2000;

const createLabelSchema = (max: number): z.ZodString =>
  z
    .string()
    .overwrite((text) => normalizeWhitespace(cleanCell(text)))
    .max(max);

const proseSchema = z
  .string()
  .overwrite(cleanCell)
  .max(LIMITS.answerCharacters)
  .refine((text) => !/\ufffd.{0,3}\ufffd/.test(text), "Has garbled characters");

// Strict, so that a misspelt `optedOut` is an error instead of implied consent.
const applicantSchema = z
  .strictObject({
    id: createLabelSchema(LIMITS.idCharacters).min(1).describe("The applicant's id in your system."),
    name: createLabelSchema(LIMITS.labelCharacters).default("").describe("Masked wherever it occurs in the answers."),
    company: createLabelSchema(LIMITS.labelCharacters)
      .transform((company) => company || undefined)
      .optional(),
    role: createLabelSchema(LIMITS.labelCharacters).default(""),
    answers: z
      .array(z.strictObject({ question: proseSchema.min(1), text: proseSchema }))
      .min(1)
      .max(LIMITS.answers)
      .optional()
      .describe("Omit it to change only `optedOut` of a known applicant."),
    optedOut: z.boolean().optional().describe("Of AI. Left out, an earlier choice stands."),
    allowErased: z.boolean().optional().describe("Add this applicant even if they were erased from the cycle."),
  })
  .refine(({ answers, optedOut }) => answers !== undefined || optedOut !== undefined, {
    path: ["answers"],
    message: "Required unless optedOut is set",
  });

/** The API's import request, with the same normalisation and limits as table cells. */
export const applicantListSchema = z.strictObject({
  applicants: z
    .array(applicantSchema)
    .min(1)
    .max(MAX_APPLICANTS)
    .superRefine((applicants, context) => {
      const seenIds = new Set<string>();
      for (const [index, { id }] of applicants.entries()) {
        if (seenIds.has(id))
          context.addIssue({ code: "custom", path: [index, "id"], message: "Repeats an earlier id" });
        seenIds.add(id);
      }
    }),
  whenChanged: whenChangedSchema.optional().describe("What to do with a known id whose content differs."),
});
export type ApplicantList = z.output<typeof applicantListSchema>;

export const importResponseSchema = z.object({
  added: z.int(),
  replaced: z.int(),
  kept: z.int(),
  identical: z.int(),
  optedOut: z
    .int()
    .describe("Sent with `optedOut: true`, and now opted out. They are also in one of the counts above."),
  held: z.int().describe("Kept from the model until an admin confirms that answers are under the right questions."),
  erased: z.int().describe("Skipped, because they were erased from this cycle."),
  erasedIds: z.array(z.string()).describe("Your ids of those applicants."),
  applicantIds: z
    .array(z.uuid().nullable())
    .describe("Mitjul's ids, in the request's order. Null for an erased applicant."),
});
export type ImportResponse = z.infer<typeof importResponseSchema>;
/** The response stored for idempotent retries. It omits the employer's ids, because an erasure does not delete it. */
export type StoredImportResponse = Omit<ImportResponse, "erased" | "erasedIds" | "optedOut">;
