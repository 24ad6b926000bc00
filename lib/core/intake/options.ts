import { z } from "zod";

export const COLUMN_USES = ["id", "name", "company", "role", "question", "answer", "personal", "ignore"] as const;
export type ColumnUse = (typeof COLUMN_USES)[number];

export const ENCODINGS = ["utf-8", "cp949", "cp1252", "utf-16le", "utf-16be"] as const;

/** Corrections to what Mitjul guesses about a table. */
export const readOptionsSchema = z.object({
  encoding: z.enum(ENCODINGS).optional(),
  /** By header, by letter (`C`), or by sheet and letter (`Sales!C`). */
  columns: z.record(z.string(), z.enum(COLUMN_USES)).default({}),
  excludeBrokenRows: z.boolean().default(false),
  /** Rows that a workbook hides, by hand or with a filter. */
  excludeHiddenRows: z.boolean().default(false),
  /** Where questions are cells, read even those that look like a form's fields as essays. */
  keepFields: z.boolean().default(false),
});
export type ReadOptions = z.input<typeof readOptionsSchema>;
