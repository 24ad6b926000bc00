import type { Answer } from "#engines/essay/essay";
import { computeTextWeight } from "./weight.ts";

const MIN_SENTENCE_WEIGHT = 8;
/** The minimum weight of repeated text that counts as pasted. A single repeated sentence may be deliberate. */
const MIN_PASTED_WEIGHT = 60;

const fold = (text: string): string => text.toLowerCase().replace(/[^a-z\d\u00c0-\u1fff\u3040-\ud7a3]+/g, "");

/** Hashes the Hangul of `text`. Texts that are equal after folding have equal hashes, and hashing is much faster. */
function hashHangul(text: string): number {
  let hash = 0;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code >= 0xac00 && code <= 0xd7a3) hash = Math.imul(hash ^ code, 0x01000193);
  }
  return hash;
}

/** For each answer, the numbers of the sentences pasted from earlier in the application. */
export function findRepeated(answers: Answer[]): number[][] {
  const hashes = answers.flatMap(({ sentences }) => sentences.map(({ text }) => hashHangul(text)));
  if (new Set(hashes).size === hashes.length) return answers.map(() => []);
  const seen = new Set<string>();
  return answers.map(({ question, text, sentences }) => {
    const again = sentences.filter((sentence) => {
      const key = fold(sentence.text);
      if (computeTextWeight(key) < MIN_SENTENCE_WEIGHT) return false;
      if (seen.has(key)) return sentence.kind !== "heading" && !fold(question).includes(key);
      seen.add(key);
      return false;
    });
    if (!again.length) return [];
    const pasted = again.map((sentence) => fold(sentence.text));
    const weight = computeTextWeight(pasted.join(""));
    const isPaste =
      (again.length > 1 && weight >= MIN_PASTED_WEIGHT) ||
      pasted.length - new Set(pasted).size > 1 ||
      (weight >= MIN_PASTED_WEIGHT / 3 && weight * 3 >= computeTextWeight(fold(text)));
    return isPaste ? again.map(({ index }) => index) : [];
  });
}
