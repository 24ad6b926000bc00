import { z } from "zod";
import { createUserTextSchema } from "#lib/platform/db/text";

/** A citation. It includes the revision hash, so the sentence number always refers to the same text. */
export const citeSchema = z.object({ revision: z.string().max(64), sentence: z.int().positive() });
export type Cite = z.infer<typeof citeSchema>;

const createEntrySchema = (maxRating: number): z.ZodType<ScorecardEntry> =>
  z.object({
    rating: z.int().min(1).max(maxRating).nullable(),
    note: createUserTextSchema(4000),
    cites: z.array(citeSchema).max(50),
  });

export interface ScorecardEntry {
  rating: number | null;
  note: string;
  cites: Cite[];
}

export const cardSchema = z.object({
  /** Entries by competency id, rated 1 to 5 against the competency's anchors. */
  competencies: z
    .record(z.string().regex(/^[a-z\d-]{1,40}$/), createEntrySchema(5))
    .refine((entries) => Object.keys(entries).length <= 100),
  /** 1 strong no, 2 no, 3 yes, 4 strong yes. */
  overall: createEntrySchema(4),
});
export type Card = z.infer<typeof cardSchema>;

export const EMPTY_ENTRY: ScorecardEntry = { rating: null, note: "", cites: [] };
export const EMPTY_CARD: Card = { competencies: {}, overall: EMPTY_ENTRY };

export const getCitedSentenceNumbers = (revision: string, cites: Cite[]): number[] =>
  cites.flatMap((cite) => (cite.revision === revision ? cite.sentence : []));

export const mapEntries = (
  { competencies, overall }: Card,
  transform: (entry: ScorecardEntry) => ScorecardEntry,
): Card => ({
  competencies: Object.fromEntries(Object.entries(competencies).map(([id, entry]) => [id, transform(entry)])),
  overall: transform(overall),
});
