import type { Essay, Sentence } from "#engines/essay/essay";
import { isOpinion, isPastTense } from "#engines/essay/sentence-kind";
import { isExperience } from "#engines/grounding/citations";
import type { Competency } from "#engines/talent/talent-model";

const patternCache = new WeakMap<Competency, RegExp>();

/**
 * Korean spacing varies, so a cue matches with optional spaces. A two-syllable cue does not, because it would match
 * across word boundaries.
 */
function toKoreanPattern(cue: string): string {
  const syllables = [...cue.replaceAll(" ", "")].map(RegExp.escape);
  return syllables.join(syllables.length > 2 ? " ?" : "");
}

/** Matches at the start of a word. `\b` would not match before a cue such as ".NET". */
const toEnglishPattern = (cue: string): string => `(?<!\\w)${cue.split(" ").map(RegExp.escape).join("\\s+")}`;

/** A cue's script selects its pattern, regardless of the language that it is listed under. */
function buildCuePattern({ cues }: Competency): RegExp {
  const patterns = [...cues.ko, ...cues.en]
    .map((cue) => cue.normalize("NFC"))
    .map((cue) => (/[가-힣]/.test(cue) ? toKoreanPattern(cue) : toEnglishPattern(cue)));
  return new RegExp(patterns.join("|") || "(?!)", "gi");
}

/** Returns up to `limit` experience sentences with the most cue matches, in reading order. They are unverified. */
export function findCueSentences(essay: Essay, competency: Competency, limit: number): Sentence[] {
  const pattern = patternCache.getOrInsertComputed(competency, buildCuePattern);
  return essay.sentences
    .map((sentence) => ({ sentence, matchCount: new Set(sentence.text.match(pattern)).size }))
    .filter(({ sentence, matchCount }) => matchCount > 0 && isExperience(sentence) && !isOpinion(sentence.text))
    .map(({ sentence, matchCount }) => ({ sentence, score: matchCount + (isPastTense(sentence.text) ? 1.5 : 0) }))
    .sort((a, b) => b.score - a.score)
    .slice(0, limit)
    .map(({ sentence }) => sentence)
    .sort((a, b) => a.index - b.index);
}
