import { basename, join } from "node:path";
import { z } from "zod";
import { checkAgainstSource, THRESHOLDS } from "#engines/grounding/check-claim";
import { readJsonLines } from "#lib/core/intake/read-json-lines";
import { listDataFiles } from "./data-files.ts";
import type { BenchOptions } from "./main.ts";

const GOLDEN_SET = join(import.meta.dirname, "../engines/grounding/golden-set.jsonl");
const caseSchema = z.object({
  source: z.string(),
  claim: z.string(),
  supported: z.boolean(),
  kind: z.string().optional(),
});
type Case = z.infer<typeof caseSchema>;

interface RejectionCounts {
  cases: number;
  refused: number;
}
interface FileMetrics {
  file: string;
  supported: RejectionCounts;
  unsupported: RejectionCounts;
  /** Null when the file has only one of the two classes. */
  balancedAccuracy: number | null;
  kinds: Record<string, RejectionCounts>;
}

/** Scores the rule-based claim checks. It calls no model. */
export async function runBenchmark({ paths }: BenchOptions): Promise<{
  thresholds: typeof THRESHOLDS;
  goldenSet: FileMetrics & { labels: string };
  files: FileMetrics[];
}> {
  return {
    thresholds: THRESHOLDS,
    goldenSet: { labels: "model-labelled", ...scoreFile(GOLDEN_SET) },
    files: listDataFiles(paths, "claims", ".jsonl").map(scoreFile),
  };
}

function countRejections(cases: Case[]): RejectionCounts {
  return {
    cases: cases.length,
    refused: cases.filter(({ claim, source }) => checkAgainstSource(claim, source).length).length,
  };
}

function scoreFile(path: string): FileMetrics {
  const cases = readJsonLines(path, caseSchema);
  const supported = countRejections(cases.filter((row) => row.supported));
  const unsupported = countRejections(cases.filter((row) => !row.supported));
  const accuracy = (1 - supported.refused / supported.cases + unsupported.refused / unsupported.cases) / 2;
  const kinds = [...new Set(cases.flatMap(({ kind }) => kind ?? []))];
  return {
    file: basename(path),
    supported,
    unsupported,
    balancedAccuracy: Number.isNaN(accuracy) ? null : Number(accuracy.toFixed(3)),
    kinds: Object.fromEntries(kinds.map((kind) => [kind, countRejections(cases.filter((row) => row.kind === kind))])),
  };
}
