import { basename } from "node:path";
import { z } from "zod";
import { createEssayView } from "#engines/essay/essay";
import { normalizeText } from "#engines/essay/normalize-text";
import { createMaskedRevision } from "#engines/masking/masker";
import { readJsonLines } from "#lib/core/intake/read-json-lines";
import { requireDataFiles } from "./data-files.ts";
import type { BenchOptions } from "./main.ts";

const caseSchema = z.object({
  name: z.string(),
  text: z.string(),
  hidden: z.array(z.string()),
  kept: z.array(z.string()),
});
type Case = z.infer<typeof caseSchema>;

interface FileMetrics {
  file: string;
  sentences: number;
  /** The number of sentences that have a `hidden` string. */
  disclosing: number;
  /** Line numbers of those in which a letter or a digit of a `hidden` string is still shown. */
  leaked: number[];
  /** Line numbers of the sentences that lost any part of a `kept` string. */
  overMasked: number[];
}

export async function runBenchmark({ paths }: BenchOptions): Promise<{ files: FileMetrics[] }> {
  return { files: requireDataFiles(paths, "masking", ".jsonl").map(scoreFile) };
}

function scoreFile(path: string): FileMetrics {
  const cases = readJsonLines(path, caseSchema);
  const outcomes = cases.map(scoreCase);
  const listLines = (key: "leaks" | "overMasks"): number[] =>
    outcomes.flatMap((outcome, index) => (outcome[key] ? index + 1 : []));
  return {
    file: basename(path),
    sentences: cases.length,
    disclosing: cases.filter(({ hidden }) => hidden.length).length,
    leaked: listLines("leaks"),
    overMasked: listLines("overMasks"),
  };
}

function scoreCase({ name, text: rawText, hidden, kept }: Case): { leaks: boolean; overMasks: boolean } {
  const text = normalizeText(rawText);
  const revision = createMaskedRevision({ name, role: "", answers: [{ question: "", text }] });
  const masked = createEssayView(revision, "masked").answers[0]?.text ?? "";
  // A string that is absent from the stored text was blanked.
  const isShown = (secret: string): boolean => {
    const start = text.indexOf(secret);
    return masked.includes(secret) || (start >= 0 && /[\p{L}\d]/u.test(masked.slice(start, start + secret.length)));
  };
  return { leaks: hidden.some(isShown), overMasks: kept.some((words) => !masked.includes(words)) };
}
