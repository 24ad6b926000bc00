/** `blank` says nothing about the applicant, and `absent` says that they have no score. */
export type ScoreCell = { kind: "blank" | "absent" | "invalid" } | { kind: "score"; score: number; maximum?: number };

const MAX_SCORE = 1e9;
/** Removes a formula's floating-point error, so that 84.99999999999999 is not below a cut at 85. */
const SIGNIFICANT_DIGITS = 12;
const BLANK = /^[-‐-―]*$/;
const ABSENT =
  /^[([]?(?:결시|결석|미응시|불참|미참석|미참여|미제출|미실시|미완료|(?:응시)?포기|기권|(?:해당|점수)?없음|absent|abs|no-?show|didnot(?:attend|sit|take)|not(?:taken|attended|started|completed)|withdrawn|noscore|none|n\/?a)자?[)\]]?$/;
const UNIT = /(?:점|%|points?|pts?\.?|marks?)$/;
const POINT_NUMBER = /^[+-]?(?:(?:[1-9]\d{0,2}(?:,\d{3})+|\d+)(?:\.\d*)?|\.\d+)$/;
const COMMA_NUMBER = /^[+-]?\d+,\d+$/;

const normalizeCell = (cell: string): string => cell.normalize("NFKC").toLowerCase().replaceAll("−", "-").trim();
const stripUnit = (text: string): string => text.trim().replace(UNIT, "").trim();

/** Whether `cell` can only be a number with a decimal comma, such as "85,5". "1,234" is ambiguous. */
export function hasDecimalComma(cell: string): boolean {
  const text = stripUnit(normalizeCell(cell).split("/")[0] ?? "");
  return COMMA_NUMBER.test(text) && !POINT_NUMBER.test(text);
}

function parseNumber(text: string, usesDecimalComma: boolean): number {
  const digits = stripUnit(text);
  if (usesDecimalComma && COMMA_NUMBER.test(digits)) return Number(digits.replace(",", "."));
  return POINT_NUMBER.test(digits) ? Number(digits.replaceAll(",", "")) : Number.NaN;
}

/** Parses a cell such as "85", "85점", "1,234.5", "85 / 100" or "결시". `usesDecimalComma` applies to its whole column. */
export function parseScore(cell: string, usesDecimalComma = hasDecimalComma(cell)): ScoreCell {
  const text = normalizeCell(cell);
  if (BLANK.test(text)) return { kind: "blank" };
  if (ABSENT.test(text.replace(/\s/g, ""))) return { kind: "absent" };
  const numbers = text.split("/").map((part) => parseNumber(part, usesDecimalComma));
  const [score = Number.NaN, maximum] = numbers;
  if (numbers.length > 2 || !numbers.every((number) => Math.abs(number) < MAX_SCORE)) return { kind: "invalid" };
  // Adding 0 converts -0 to 0.
  return { kind: "score", score: Number(score.toPrecision(SIGNIFICANT_DIGITS)) + 0, maximum };
}
