import { z } from "zod";

/** A personal detail from the applicant's row or CV header. It is masked wherever it occurs in their text. */
export const knownValueSchema = z.object({
  /** `name` is any further spelling or script. `other` is an identifier with no spelling variants, such as a student number. */
  kind: z.enum(["name", "phone", "email", "link", "address", "birthDate", "school", "other"]),
  value: z.string(),
});
export type KnownValue = z.infer<typeof knownValueSchema>;
