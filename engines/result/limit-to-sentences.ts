import type { Sentence } from "#engines/essay/essay";
import type { StageContext } from "./context.ts";

/**
 * Returns a context whose prompts include only `sentences`, with their original numbers. It is used when the essay
 * exceeds the context window.
 */
export function limitToSentences(context: StageContext, sentences: Sentence[]): StageContext {
  const visibleSentences = new Set(sentences);
  return { ...context, completeBatch: (task, items) => context.completeBatch({ ...task, visibleSentences }, items) };
}
