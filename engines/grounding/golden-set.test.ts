import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { checkAgainstSource } from "./check-claim.ts";

// The cases are invented and model-labelled.
const cases: { source: string; claim: string; supported: boolean; kind: string }[] = readFileSync(
  new URL("golden-set.jsonl", import.meta.url),
  "utf8",
)
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));

/** How many cases of each kind the checks may get wrong. Lower these as the checks improve. */
const ALLOWED_MISSES: Record<string, number> = { faithful: 3, name: 4 };

test.each([...new Set(cases.map(({ kind }) => kind))])(
  "the golden set's misses are within the limit for: %s",
  (kind) => {
    const misses = cases
      .filter((row) => row.kind === kind)
      .filter(({ source, claim, supported }) => {
        const refusals = checkAgainstSource(claim, source);
        return supported ? refusals.length : !refusals.some((refusal) => refusal.kind === kind);
      })
      .map(({ claim }) => claim);
    expect(misses.length, misses.join("\n")).toBeLessThanOrEqual(ALLOWED_MISSES[kind] ?? 0);
  },
);
