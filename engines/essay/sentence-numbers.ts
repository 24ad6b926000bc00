import type { Essay, Sentence, View } from "./essay.ts";

/** Returns the sentences with these `numbers`, in reading order. Duplicate and out-of-range numbers are ignored. */
export function getSentencesByNumber(essay: Essay<View>, numbers: number[]): Sentence[] {
  return [...new Set(numbers)].sort((a, b) => a - b).flatMap((number) => essay.sentences[number - 1] ?? []);
}

export const getSentenceNumbers = (sentences: Sentence[]): number[] => sentences.map((sentence) => sentence.index);
