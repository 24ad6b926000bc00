import { redactResidentNumbers } from "./resident-numbers.ts";

/** Matches any character that normalisation could change. Most essays have none. */
const UNUSUAL = /[^가-힣\n -~·‘-”…]/;
const MAY_STACK = /[\u0300-\u309a\ua66f-\uabed\ud800-\ufe2f]{31}/;
const STACKED_MARKS = /(?:(?!\u034f)\p{M}){30}(?=(?!\u034f)\p{M})/gu;

/**
 * Inserts a joiner after every 30 combining marks (Unicode's stream-safe format), because normalisation sorts them in
 * quadratic time.
 */
const toStreamSafe = (text: string): string => (MAY_STACK.test(text) ? text.replace(STACKED_MARKS, "$&\u034f") : text);

function normalizeCharacters(text: string): string {
  // Postgres cannot store NUL.
  return toStreamSafe(text.toWellFormed().replaceAll("\0", ""))
    .replace(/\r\n?|[\v\f\u0085\u2028\u2029]/g, "\n")
    .replace(/[\u00a0\u202f]/g, " ")
    .normalize("NFC");
}

/** The only transformation of an applicant's text. Every offset is an index into its result. */
export const normalizeText = (text: string): string =>
  redactResidentNumbers(UNUSUAL.test(text) ? normalizeCharacters(text) : text).trim();
