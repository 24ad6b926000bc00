import iconv from "iconv-lite";
import type { Problem } from "./problem.ts";

const decodeBytes = (bytes: number[], encoding: string): string => iconv.decode(Buffer.from(bytes), encoding);

/** UTF-8's continuation bytes, as Windows-1252 or Latin-1 shows them. */
const CONTINUATION = `[\u0080-¿${decodeBytes(
  Array.from({ length: 32 }, (_, offset) => 0x80 + offset),
  "cp1252",
)}]`;
/** A Windows-1252 apostrophe and the letter after it, which CP949 reads as one rare syllable. */
const CONTRACTIONS = decodeBytes(
  [..."stmrvld"].flatMap((letter) => [0x92, letter.charCodeAt(0)]),
  "cp949",
);
const SUSPECT_CHARACTER = new RegExp(`[¡-¶¸-ÿ${CONTRACTIONS}]`);
const KOREAN_WORD = /[가-힣]{2}/;

const READ_AS_LATIN = new RegExp(
  [
    // UTF-8: punctuation, an accented letter, Korean, an emoji, a BOM; then punctuation as Mac Roman shows it.
    `(?<!["'\`“‘])â[€\u0080]|[a-z][ÃÂ]${CONTINUATION}|Ã${CONTINUATION}[a-z]|(?:[ê-í]${CONTINUATION}{2} ?){2}|ðŸ|ï»¿|‚Ä[ôòúùìî]`,
    // CP949: punctuation, and two different syllables that are not a row of symbols.
    "¡[®¯°±¦]|(?=.{0,3}[À-ÖØ-öø-þ])([°-È][¡-þ])(?!\\1)[°-È][¡-þ]",
  ].join("|"),
);
const UNDECODED = new RegExp(
  `\ufffd.{0,3}\ufffd|[A-Za-z]\ufffd[A-Za-z]|[A-Za-z][${CONTRACTIONS}]|占쏙옙|(?<!\\?)(?:\\?{2,20}[ .,]{1,2}){4}`,
);

/** UTF-8 read as CP949 gives `?` before syllables that are outside KS X 1001, which ordinary Korean hardly uses. */
function findRareSyllables(text: string): number {
  const matches = [...text.matchAll(/[?\ufffd]([가-힣]{1,2})/g)].filter(([, syllables = ""]) =>
    iconv.encode(syllables, "cp949").some((byte) => byte < 0xa1),
  );
  const index = matches[0]?.index ?? -1;
  return matches.length > 1 || /[a-z]/i.test(text[index - 1] ?? "") ? index : -1;
}

/** A fast pre-filter that rejects nearly every cell. Beside intact Korean, garbled Latin letters are the writer's own quotation. */
const isPossiblyGarbled = (text: string): boolean =>
  text.includes("\ufffd") ||
  text.includes("占") ||
  (text.includes("?") && /\?[?가-힣]/.test(text)) ||
  (!KOREAN_WORD.test(text) && SUSPECT_CHARACTER.test(text));

/** The problem's values for the first of `cells` that was decoded in a wrong encoding, now or before it was saved. */
export function findGarbledText(cells: string[]): Problem["values"] {
  for (const text of cells) {
    if (!isPossiblyGarbled(text)) continue;
    const indexes = [
      KOREAN_WORD.test(text) ? -1 : text.search(READ_AS_LATIN),
      text.search(UNDECODED),
      findRareSyllables(text),
    ];
    const index = indexes.find((candidate) => candidate >= 0);
    if (index !== undefined)
      return {
        excerpt: text
          .slice(Math.max(0, index - 3), index + 9)
          .replace(/\p{Cc}/gu, " ")
          .trim()
          .toWellFormed(),
      };
  }
}
