import type { Essay, Sentence } from "#engines/essay/essay";
import { isCitable } from "#engines/grounding/citations";

/** The source of one summary: one answer, or the whole application if `answer` is undefined. */
export interface Scope {
  answer?: number;
  sentences: Sentence[];
}

/**
 * Returns a scope for each non-blank answer, then the overall scope. Each has only citable sentences, so it is empty if
 * all its sentences disclose protected traits.
 */
export function listScopes(essay: Essay): Scope[] {
  const answers = essay.answers.map(({ index, sentences }) => ({ answer: index, sentences }));
  return [...answers, { sentences: essay.sentences }]
    .filter(({ sentences }) => sentences.length)
    .map((scope) => ({ ...scope, sentences: scope.sentences.filter(isCitable) }));
}

export const getTargetSentenceCount = (scope: Scope): number => Math.min(2, scope.sentences.length);
