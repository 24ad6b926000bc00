import type { Essay, Sentence } from "#engines/essay/essay";
import { extractStems } from "#engines/essay/terms";
import { isExperience } from "#engines/grounding/citations";

/** Stop words for job requirements. */
const GENERIC_TERMS = new Set(
  extractStems(
    "experience years ability knowledge skills strong least working 경험 경력 이상 보유 능력 가능 관련 있는 있으신 업무",
  ),
);

/** Returns up to three sentences with the most terms of `criterion`, in reading order. They are unverified. */
export function findSentencesByTermOverlap(essay: Essay, criterion: string): Sentence[] {
  const criterionTerms = new Set(extractStems(criterion)).difference(GENERIC_TERMS);
  return essay.sentences
    .map((sentence) => ({
      sentence,
      sharedCount: criterionTerms.intersection(new Set(extractStems(sentence.text))).size,
    }))
    .filter(({ sentence, sharedCount }) => sharedCount > 0 && isExperience(sentence))
    .sort((a, b) => b.sharedCount - a.sharedCount)
    .slice(0, 3)
    .map(({ sentence }) => sentence)
    .sort((a, b) => a.index - b.index);
}
