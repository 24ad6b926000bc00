import { basename } from "node:path";
import { z } from "zod";
import { splitSentences } from "#engines/essay/split-sentences";
import { readJsonLines } from "#lib/core/intake/read-json-lines";
import { requireDataFiles } from "./data-files.ts";
import type { BenchOptions } from "./main.ts";

const removeWhitespace = (text: string): string => text.replace(/\s/g, "");
const caseSchema = z
  .object({ set: z.string().default("all"), text: z.string(), sentences: z.array(z.string()).min(1) })
  .refine(
    ({ text, sentences }) => removeWhitespace(text) === removeWhitespace(sentences.join("")),
    "The sentences must add up to the text",
  );
type Case = z.infer<typeof caseSchema>;

interface Metrics {
  texts: number;
  /** Texts with every sentence correct, which is how the Golden Rules are counted. */
  textsCorrect: number;
  sentences: number;
  /** The share of gold sentences whose span, without white space, is exactly a predicted span. */
  exactMatch: number;
}
type FileMetrics = Metrics & { file: string; sets: Record<string, Metrics> };

export async function runBenchmark({ paths }: BenchOptions): Promise<{ files: FileMetrics[] }> {
  return { files: requireDataFiles(paths, "sentences", ".jsonl").map(scoreFile) };
}

function scoreFile(path: string): FileMetrics {
  const cases = readJsonLines(path, caseSchema);
  const names = [...new Set(cases.map(({ set }) => set))];
  const sets = Object.fromEntries(names.map((name) => [name, scoreCases(cases.filter(({ set }) => set === name))]));
  return { file: basename(path), ...scoreCases(cases), sets };
}

function scoreCases(cases: Case[]): Metrics {
  let [textsCorrect, sentences, totalMatchCount] = [0, 0, 0];
  for (const { text, sentences: gold } of cases) {
    const predicted = new Set(computeSpans(splitSentences(text).map((span) => text.slice(...span))));
    const matchCount = computeSpans(gold).filter((span) => predicted.has(span)).length;
    if (matchCount === gold.length) textsCorrect += 1;
    sentences += gold.length;
    totalMatchCount += matchCount;
  }
  return { texts: cases.length, textsCorrect, sentences, exactMatch: Number((totalMatchCount / sentences).toFixed(3)) };
}

/** Returns each sentence's span in the text, with white space removed. */
function computeSpans(sentences: string[]): string[] {
  let end = 0;
  return sentences.map((sentence) => {
    const start = end;
    end += removeWhitespace(sentence).length;
    return `${start}-${end}`;
  });
}
