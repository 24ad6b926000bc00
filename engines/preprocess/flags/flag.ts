import { z } from "zod";

/** A note for the reader. No flag ever rejects anyone. */
export const flagSchema = z.object({
  kind: z.enum([
    "blank",
    "too-short",
    "over-limit",
    "filler",
    "repeated",
    "other-company",
    "shared-passage",
    "invisible",
    "instruction",
    "disclosure",
    "misaligned",
    "hidden-text",
    "unread-pages",
  ]),
  answer: z.int(),
  /** Empty when it is about the answer as a whole. */
  sentences: z.array(z.int()),
  /** A code or a number, never the applicant's text, because evaluators see it. */
  detail: z.string().optional(),
});
export type Flag = z.infer<typeof flagSchema>;

/** Evaluators see these only after a recruiter has confirmed them. */
export const FLAG_KINDS_NEEDING_CONFIRMATION: Flag["kind"][] = ["other-company", "shared-passage"];
