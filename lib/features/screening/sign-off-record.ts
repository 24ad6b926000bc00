import { z } from "zod";
import { ESCALATIONS, VERDICTS } from "#engines/result/analysis";
import { Choice } from "#lib/platform/db/generated/enums";

/** One reviewer's sign-off at one gate. */
export const signOffSchema = z.object({
  reviewerId: z.string(),
  reviewer: z.string(),
  at: z.string(),
  /** The result that the reviewer saw. */
  resultId: z.string(),
  choice: z.enum(Choice),
  reason: z.string(),
  /** The reviewer's overrides of the model's verdicts, by criterion id. */
  verdicts: z.record(z.string(), z.enum(VERDICTS)),
  /** The reasons for a senior review. `asked` means that the reviewer requested it. */
  escalations: z.array(z.enum([...ESCALATIONS, "asked"])),
});
export type SignOff = z.infer<typeof signOffSchema>;
