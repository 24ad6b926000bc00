// A name in Hangul, kana or Cyrillic keeps its consonants in Latin letters, so scripts are compared by those alone.
import { findSpans, type Span } from "../../essay/span.ts";

/** For each jamo in Unicode's order, its consonant class. `_` is none. */
const INITIAL_CLASSES = "kknttlmppss_sssktp_";
const FINAL_CLASSES = "_kkknnn_llmlllllmppttnttktp_";
const LETTER_CLASSES = Object.entries({
  k: "カキクケコガギグゲゴкг",
  s: "サシスセソザジズゼゾチツсзжшщчц",
  t: "タテトダデドтд",
  n: "ナニヌネノンн",
  p: "バビブベボパピプペポフヴпбвф",
  m: "マミムメモм",
  l: "ラリルレロлр",
});
const LATIN_CLASSES: [RegExp, string][] = [
  [/ph|[bfv]/g, "p"],
  [/ch(?=r)|c(?![ehiy])|[gq]/g, "k"],
  [/th|d/g, "t"],
  [/[cjzx]/g, "s"],
  [/r(?=[aeiouy])/g, "l"],
];

function getSyllableConsonants(character: string): string {
  const index = character.charCodeAt(0) - 0xac00;
  if (index < 0) return LETTER_CLASSES.find(([, letters]) => letters.includes(character.toLowerCase()))?.[0] ?? "";
  return `${INITIAL_CLASSES[Math.floor(index / 588)]}${FINAL_CLASSES[index % 28]}`;
}

function getConsonants(word: string): string {
  const classes = /^[a-z]/i.test(word)
    ? LATIN_CLASSES.reduce((rest, [pattern, to]) => rest.replace(pattern, to), word.toLowerCase().replace(/ng/g, "n"))
    : Array.from(word, getSyllableConsonants).join("");
  return classes.replace(/[^kstnpml]/g, "").replace(/(.)\1+/g, "$1");
}

/** A word that is used as a name: before a title, or as what someone is called. */
const NAMED =
  /(?<![가-힣])[가-힣]{2,6}?(?=['"]?(?: ?(?:씨|님|쌤|매니저|선생님|대리|선배)|이?라고 (?:불|부르|합니다)|이?라는 이름))|(?<=저는 |이름은 |지원자 )[가-힣]{2,6}?(?=입니다)/g;
const OTHER_SCRIPT = /[ァ-ヺ][ァ-ヺー]{1,9}(?:·[ァ-ヺー]{1,9})?|[А-Я][а-яё]{2,19}/g;

/** Words in Hangul, katakana or Cyrillic that sound like one of `parts`, the words of a name. */
export function findTransliterations(text: string, parts: string[]): Span[] {
  const hasLatin = parts.some((part) => /^[a-z]/i.test(part));
  const candidates = [...findSpans(text, OTHER_SCRIPT), ...(hasLatin ? findSpans(text, NAMED) : [])];
  if (!candidates.length) return [];
  const expected = new Set(parts.map(getConsonants));
  return candidates.filter((span) => {
    const word = text.slice(...span);
    const consonants = getConsonants(word);
    // The other scripts are rare enough in an application that one consonant is sufficient.
    return consonants.length >= (/^[가-힣]/.test(word) ? 2 : 1) && expected.has(consonants);
  });
}

const HANGUL_WORD = /(?<![가-힣])[가-힣]{2,6}?(?=(?:[은는이가의을를와과]|에게|한테)?(?![가-힣]))/g;
/** With fewer consonants, too many ordinary words match. */
const MIN_UNCUED_CONSONANT_COUNT = 4;

/** Any Hangul word that sounds like one of `latinWords`, whether or not it is used as a name. */
export function findHangulTransliterations(text: string, latinWords: string[]): Span[] {
  const expected = latinWords.map(getConsonants).filter(({ length }) => length >= MIN_UNCUED_CONSONANT_COUNT);
  if (!expected.length) return [];
  return findSpans(text, HANGUL_WORD).filter((span) => expected.includes(getConsonants(text.slice(...span))));
}
