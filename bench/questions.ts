import { basename } from "node:path";
import { z } from "zod";
import { findProhibitedTopic } from "#engines/policy/rules";
import { readJsonLines } from "#lib/core/intake/read-json-lines";
import { requireDataFiles } from "./data-files.ts";
import type { BenchOptions } from "./main.ts";

const caseSchema = z.object({ text: z.string(), prohibited: z.boolean(), kind: z.string().default("all") });
type Case = z.infer<typeof caseSchema>;

interface Metrics {
  prohibited: number;
  /** The share of prohibited questions that the rules reject; null if there are none. */
  caught: number | null;
  lawful: number;
  /** The share of lawful questions that the rules reject; null if there are none. */
  stopped: number | null;
}
type FileMetrics = Metrics & { file: string; kinds: Record<string, Metrics> };

export async function runBenchmark({ paths }: BenchOptions): Promise<{ files: FileMetrics[] }> {
  return { files: requireDataFiles(paths, "questions", ".jsonl").map(scoreFile) };
}

function scoreFile(path: string): FileMetrics {
  const cases = readJsonLines(path, caseSchema);
  const names = [...new Set(cases.map(({ kind }) => kind))];
  const kinds = Object.fromEntries(names.map((name) => [name, scoreCases(cases.filter(({ kind }) => kind === name))]));
  return { file: basename(path), ...scoreCases(cases), kinds };
}

function scoreCases(cases: Case[]): Metrics {
  const prohibited = cases.filter((row) => row.prohibited);
  const lawful = cases.filter((row) => !row.prohibited);
  return {
    prohibited: prohibited.length,
    caught: computeRejectionRate(prohibited),
    lawful: lawful.length,
    stopped: computeRejectionRate(lawful),
  };
}

function computeRejectionRate(cases: Case[]): number | null {
  if (cases.length === 0) return null;
  return Number((cases.filter(({ text }) => findProhibitedTopic(text)).length / cases.length).toFixed(3));
}
