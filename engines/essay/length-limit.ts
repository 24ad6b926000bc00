import { normalizeWhitespace } from "./terms.ts";

export interface LengthLimit {
  unit: "characters" | "bytes" | "words";
  min?: number;
  max?: number;
}

const NUMBER = String.raw`(?<!\d|\d[.,])(\d{1,2},\d{3}|\d{1,5}(?:\s?천)?)(?!\d)`;
// 자 starts many words (자유, 자기), so only a particle or a word about limits may follow it.
const UNIT = String.raw`(글?자(?=[^가-힣]|$|이[내하상]|내|미만|제한|[로를의]|까지|에서|부터|안|정도)|바이트|단어|(?:bytes?|words?|char(?:acter)?s?)\b)`;
const RANGE = new RegExp(
  String.raw`${NUMBER}\s*(?:${UNIT})?\s*(?:[~∼～〜–-]|to|and|에서|부터|이상,?)\s*${NUMBER}\s*${UNIT}`,
);
const AMOUNT = new RegExp(String.raw`${NUMBER}[\s-]*${UNIT}`, "g");
const UNIT_FIRST = new RegExp(
  String.raw`(글자|바이트|단어|byte|word|character)\s*(?:수\s*제한|수|제한|limit)[\s:]*(?:of |is |최대\s*)?${NUMBER}`,
);
const MIN_BEFORE =
  /(?:최소|적어도|\bmin(?:imum)?|at least|no(?:t)? (?:fewer|less) than|(?<!not? )more than)(?:\s*(?:of|length))?[\s.:]*$/;
const MIN_AFTER = /^\s*(?:이상|or more|(?:min|minimum)\b(?![\s.:]*\d))/;
const ROUGH_BEFORE = /(?:(?<![가-힣])약|about|around|approx\.?|approximately|roughly)\s*$/;
const ROUGH_AFTER = /^\s*(?:내외|안팎|정도|가량|or so)/;
/** A smaller maximum, as in "In 3 words" or "제목은 10자", applies to only a part of the answer. */
const MIN_LIMIT = 20;
/** Characters on each side of a number that are searched for its unit and qualifiers. */
const CONTEXT_LENGTH = 40;

/** Returns the length limit that `question` states, or undefined if its unit is unclear or it is approximate (500자 내외). */
export function findLengthLimit(question: string): LengthLimit | undefined {
  const text = normalizeWhitespace(question).toLowerCase();
  const range = RANGE.exec(text);
  if (range) {
    const [min, max] = [toNumber(range[1]), toNumber(range[3])];
    if (min < max && max >= MIN_LIMIT) return { unit: toUnit(range[4]), min, max };
  }

  let limit: LengthLimit | undefined;
  for (const match of text.matchAll(AMOUNT)) {
    const [amount, unit] = [toNumber(match[1]), toUnit(match[2])];
    const before = text.slice(Math.max(0, match.index - CONTEXT_LENGTH), match.index);
    const after = text.slice(match.index + match[0].length);
    if (ROUGH_BEFORE.test(before) || ROUGH_AFTER.test(after) || (limit && limit.unit !== unit)) continue;
    if (MIN_BEFORE.test(before) || MIN_AFTER.test(after))
      limit = { ...limit, unit, min: Math.min(amount, limit?.min ?? amount) };
    // Of two maximums (한글 500자, 영문 1000자) only the larger is sure to bind.
    else if (amount >= MIN_LIMIT) limit = { ...limit, unit, max: Math.max(amount, limit?.max ?? 0) };
  }
  if (limit) return (limit.min ?? 0) > (limit.max ?? Infinity) ? undefined : limit;

  const labelled = UNIT_FIRST.exec(text);
  if (!labelled || toNumber(labelled[2]) < MIN_LIMIT) return undefined;
  return { unit: toUnit(labelled[1]), max: toNumber(labelled[2]) };
}

/**
 * The smallest and largest count that a form could give: with or without spaces, a line break as up to two
 * characters, a Hangul syllable as two bytes or three. Compare `least` with a maximum and `most` with a minimum.
 */
export function measureLength(text: string, unit: LengthLimit["unit"]): { least: number; most: number } {
  if (unit === "words") {
    const spaced = text.match(/\S+/g) ?? [];
    const least = spaced.filter((word) => /[\p{L}\p{N}]/u.test(word)).length;
    return { least, most: Math.max(spaced.length, text.match(/[\p{L}\p{N}]+/gu)?.length ?? 0) };
  }
  const inBytes = unit === "bytes";
  let least = 0;
  let most = inBytes ? Buffer.byteLength(text) : text.length;
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    if (code === 0x0a) most++;
    const isSpace = code <= 0x20 || code === 0xa0 || code === 0x3000;
    const isSecondHalf = code >= 0xdc00 && code <= 0xdfff;
    if (!isSpace && !isSecondHalf) least += inBytes && code > 0xff ? 2 : 1;
  }
  return { least, most };
}

function toNumber(digits = ""): number {
  return Number(digits.replace(/\D/g, "")) * (digits.endsWith("천") ? 1000 : 1);
}

function toUnit(word = ""): LengthLimit["unit"] {
  if (/^(?:byte|바이트)/.test(word)) return "bytes";
  return /^(?:word|단어)/.test(word) ? "words" : "characters";
}
