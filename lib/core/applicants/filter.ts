import { z } from "zod";
import { DecisionChoice, Gate, Outcome } from "#lib/platform/db/generated/enums";
import { createUserTextSchema } from "#lib/platform/db/text";

export const PAGE_SIZE = 50;
export const READING_STATES = [
  "mine",
  "unassigned",
  "pending",
  "for",
  "against",
  "split",
  "outdated",
  "orphaned",
  "conflict",
] as const;
export const FLAG_STATES = ["any", "unconfirmed", "held"] as const;
export const DECISION_STATES = ["undecided", ...Object.values(DecisionChoice), "override", "outdated"] as const;

/** Percent-encoded Hangul takes 9 bytes a character, and a request repeats its URL in two headers, within 16 KB. */
export const MAX_QUERY_LENGTH = 300;

export const roundKeySchema = createUserTextSchema(60).min(1);

/** Makes a URL query parameter optional. A blank value counts as absent, because a form submits its empty fields. */
export const toOptionalParam = <T extends z.ZodType>(schema: T): z.ZodOptional<z.ZodPreprocess<z.ZodOptional<T>>> =>
  z
    .preprocess((value) => (typeof value === "string" && !value.trim() ? undefined : value), schema.optional())
    .optional();

/** The applicant list's URL query parameters. An invalid filter is an error: ignoring it would select more applicants. */
export const filterSchema = z.object({
  /** Without it, the list shows the first round. */
  round: toOptionalParam(roundKeySchema),
  q: toOptionalParam(createUserTextSchema(MAX_QUERY_LENGTH).trim().min(1)),
  role: toOptionalParam(z.uuid().toLowerCase()),
  reader: toOptionalParam(z.uuid()),
  reading: toOptionalParam(z.enum(READING_STATES)),
  decision: toOptionalParam(z.enum(DECISION_STATES)),
  outcome: toOptionalParam(z.enum(Outcome)),
  gate: toOptionalParam(z.enum(Gate)),
  flag: toOptionalParam(z.enum(FLAG_STATES)),
  minScore: toOptionalParam(z.coerce.number()),
  scoreBelow: toOptionalParam(z.coerce.number()),
  score: toOptionalParam(z.literal("missing")),
  page: z.coerce.number().int().min(2).max(100_000).optional().catch(undefined),
});
export type Filter = z.infer<typeof filterSchema>;

/** The number of applicant ids that a link to the comparison or the kits can hold. */
export const MAX_LINKED_IDS = 100;

const selectedIdsSchema = z.array(z.uuid()).max(10_000).optional();

/** The applicants that match `filter`, limited to `ids` if it is set, and without `excludedIds`. */
export const selectionSchema = z.strictObject({
  cycleId: z.uuid(),
  filter: filterSchema.strict(),
  ids: selectedIdsSchema,
  excludedIds: selectedIdsSchema,
});
export type Selection = z.infer<typeof selectionSchema>;

export function toQueryString(filter: Record<string, string | number | undefined>): string {
  return `?${new URLSearchParams(Object.entries(filter).flatMap(([name, value]) => (value || value === 0 ? [[name, String(value)]] : [])))}`;
}
