import { z } from "zod";
import { FlagVerdict } from "#lib/platform/db/generated/enums";

/** What stood when a decision was made: ids of immutable rows, and copies of mutable values. */
export const decisionBasisSchema = z.object({
  revisionId: z.uuid(),
  /** Null if the revision had no result, or the applicant had opted out. */
  resultId: z.uuid().nullable(),
  talentModelId: z.uuid(),
  submissionIds: z.array(z.uuid()),
  /** The subset of `submissionIds` that rated an application which was then replaced. */
  outdatedSubmissionIds: z.array(z.uuid()),
  /** The corrections, marks and dismissals that were not retracted. */
  annotationIds: z.array(z.uuid()),
  flags: z.array(
    z.object({
      kind: z.string(),
      answer: z.int(),
      sentences: z.array(z.int()),
      verdict: z.enum(FlagVerdict).nullable(),
    }),
  ),
  score: z.number().nullable(),
  optedOut: z.boolean(),
  role: z.string(),
  company: z.string(),
  /** The names of the applicant and of the round. Absent if `isReconstructed`. */
  name: z.string().optional(),
  roundName: z.object({ ko: z.string(), en: z.string() }).optional(),
  /** True if a migration inferred the basis from timestamps. Its `flags` are then unknown, and empty. */
  isReconstructed: z.boolean(),
});
export type DecisionBasis = z.infer<typeof decisionBasisSchema>;
