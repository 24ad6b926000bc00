import { hash } from "node:crypto";
import { z } from "zod";
import { normalizeWhitespace } from "#engines/essay/terms";

export const MAX_CRITERIA = 30;

export const criterionSchema = z.object({
  /** A hash of the normalised text, so equal criteria have the same id across rubric versions and roles. */
  id: z.string(),
  text: z.string(),
  required: z.boolean(),
  /** Sentence numbers in the posting. Empty for a criterion that a person added. */
  cites: z.array(z.int()),
});
export type Criterion = z.infer<typeof criterionSchema>;

/** Returns `criteria` with ids, without duplicates. */
export function assignCriterionIds(criteria: Omit<Criterion, "id">[]): Criterion[] {
  const identified = criteria.map(({ text, required, cites }) => {
    const line = normalizeWhitespace(text);
    return { id: hash("sha256", line.toLowerCase()).slice(0, 12), text: line, required, cites };
  });
  return identified.filter(({ id }, index) => identified.findIndex((other) => other.id === id) === index);
}
