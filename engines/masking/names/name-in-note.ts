import { findSpans, type Span } from "../../essay/span.ts";
import { splitName } from "./korean-name.ts";
import { WORD_SURNAME } from "./korean-words.ts";
import { isAmbiguous } from "./latin-name.ts";
import { buildRomanizationSource } from "./romanization.ts";
import { findHangulTransliterations } from "./transliteration.ts";

const { raw } = String;
const SENTENCE_START = "(?<![^\n.!?] |[^\n ])";
/** A user name or a file name, such as `garam.han98`. */
const HANDLE = /\b[A-Za-z]+(?:[._][A-Za-z]+)*(?:[._][A-Za-z]{2,}|[._]?\d)\w*/g;

/**
 * A note is about the applicant, so a part of their name counts there with less evidence than in an essay: in lower
 * case, or as a sentence's subject though it is also a word. Both arguments are folded.
 */
export function findNameInNote(text: string, name: string): Span[] {
  const latinWords = name.toLowerCase().match(/[a-z]{3,}/g) ?? [];
  const [hangulName] = /^[가-힣]{3,4}(?![가-힣])/.exec(name.replace(/(?<=[가-힣]) /g, "")) ?? [];
  const patterns = [...latinWords.map(compileLatinWord), ...(hangulName ? compileKoreanName(hangulName) : [])];
  return [...patterns.flatMap((pattern) => findSpans(text, pattern)), ...findHangulTransliterations(text, latinWords)];
}

/** The handles in `text` that overlap one of `masks`. The rest of a handle is usually the rest of the name. */
export const findPartlyMaskedHandles = (text: string, masks: Span[]): Span[] =>
  findSpans(text, HANDLE).filter(([start, end]) => masks.some((mask) => mask[0] < end && start < mask[1]));

const compileLatinWord = (word: string): RegExp =>
  isAmbiguous(word)
    ? new RegExp(raw`${SENTENCE_START}${word}(?= (?:[a-z]+(?:s|ly)|can|could|would|will|should|also)\b)`, "gi")
    : new RegExp(raw`\b${word}\b`, "gi");

function compileKoreanName(name: string): RegExp[] {
  const [surname, given] = splitName(name);
  // 이 지원자 and 전 지원자 are ordinary phrases.
  const title = WORD_SURNAME.test(surname) ? " ?씨" : " ?(?:씨|님|지원자)";
  return [
    new RegExp(`${SENTENCE_START}${given}(?=[은는이가] |의 )|(?<![가-힣])${given}(?=에게|한테| 지원자)`, "g"),
    new RegExp(`(?<![가-힣])${surname}(?=${title}(?!앗))`, "g"),
    new RegExp(raw`\b(?=(?-i:[A-Z][a-z]{2}))${buildRomanizationSource(surname)}\b`, "gi"),
  ];
}
