import type { Essay } from "#engines/essay/essay";
import { isCitable } from "#engines/grounding/citations";
import { findNounPhrases } from "./noun-phrases.ts";

const MAX_KEYWORDS = 5;
const SHORTLIST_SIZE = 60;

/**
 * Returns keywords of the answer at `index`. A term scores higher if it is frequent in that answer, rare in the others,
 * or a name or compound.
 */
export function extractKeywords(essay: Essay, index: number): string[] {
  const answer = essay.answers[index];
  if (!answer) return [];
  const questionText = answer.question.toLowerCase();
  const otherAnswers = essay.answers.filter((other) => other !== answer).map((other) => other.text.toLowerCase());
  const phrases = answer.sentences.filter(isCitable).flatMap((sentence) => findNounPhrases(sentence.text));

  const compareByScore = (a: { score: number }, b: { score: number }): number => b.score - a.score;
  const ranked = Array.from(
    Map.groupBy(phrases, (phrase) => phrase.text.toLowerCase()),
    ([key, occurrences]) => {
      const score =
        Math.max(...occurrences.map((occurrence) => occurrence.weight)) * (1 + Math.log(occurrences.length) * 1.5);
      return { term: occurrences[0]?.text ?? key, key, words: key.split(" "), score };
    },
  )
    .sort(compareByScore)
    .slice(0, SHORTLIST_SIZE)
    .map((candidate) => {
      const otherAnswerShare =
        otherAnswers.filter((text) => text.includes(candidate.key)).length / (otherAnswers.length || 1);
      return {
        ...candidate,
        score: candidate.score * (1 - otherAnswerShare * 0.4) * (questionText.includes(candidate.key) ? 0.4 : 1),
      };
    })
    .sort(compareByScore);

  const chosen: typeof ranked = [];
  for (const candidate of ranked) {
    if (chosen.length === MAX_KEYWORDS || candidate.score < 1) break;
    const chosenWords = chosen.flatMap(({ words }) => words);
    const overlaps = candidate.words.some((word) =>
      chosenWords.some((other) => other.includes(word) || word.includes(other)),
    );
    if (!overlaps) chosen.push(candidate);
  }
  return chosen.map(({ term }) => term);
}
