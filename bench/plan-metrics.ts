import type { Call } from "#engines/model/journal";
import { countParts, type PartCounts } from "#engines/quality/count-parts";
import { addRatios, compareEvidence, listEvidencePairs } from "#engines/quality/measure";
import type { Analysis, Part } from "#engines/result/analysis";
import { groupPartsByField } from "#engines/result/part";

export interface PlanRun {
  seconds: number;
  calls: Call[];
  analyses: Analysis[];
}

/** Tokens a second on one H100: prompt tokens read, and output tokens written. The 120b's output is a range. */
const TOKENS_PER_SECOND = {
  "20b": { prompt: 35_000, output: 8000 },
  "120bSlow": { prompt: 16_000, output: 1500 },
  "120bFast": { prompt: 16_000, output: 4000 },
};
type GpuProfile = keyof typeof TOKENS_PER_SECOND;

const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);
const roundToThreeDigits = (value: number): number => Number(value.toPrecision(3));
const computePartRate = (parts: Part[], count: keyof PartCounts): number =>
  roundToThreeDigits(countParts(parts)[count] / parts.length);
const mapProfiles = (computeMetric: (profile: GpuProfile) => number): object =>
  Object.fromEntries(
    (Object.keys(TOKENS_PER_SECOND) as GpuProfile[]).map((profile) => [
      profile,
      roundToThreeDigits(computeMetric(profile)),
    ]),
  );

function estimateGpuSeconds({ calls }: PlanRun, profile: GpuProfile): number {
  const { prompt, output } = TOKENS_PER_SECOND[profile];
  return sum(calls.map((call) => (call.promptTokens - (call.cachedTokens ?? 0)) / prompt + call.outputTokens / output));
}

const filterFirstAttempts = (run: PlanRun): PlanRun => ({
  ...run,
  calls: run.calls.filter(
    ({ stage, attempt, sample }) => attempt === 1 && sample === 0 && stage !== "repair" && stage !== "rewrite",
  ),
});

function summarizeRun(run: PlanRun): Record<string, unknown> {
  const { calls, analyses } = run;
  const averagePerApplicant = (values: number[]): number => roundToThreeDigits(sum(values) / analyses.length);
  const stages = analyses.map(groupPartsByField);
  const parts = stages.flatMap((stage) => Object.values(stage).flat());
  const summaries = analyses.flatMap(({ summary }) => [summary.overall, ...summary.answers].filter((part) => !!part));
  const sets = analyses.flatMap(({ questions }) => questions.filter(({ origin }) => origin === "model"));
  return {
    callsPerApplicant: averagePerApplicant([filterFirstAttempts(run).calls.length]),
    allCallsPerApplicant: averagePerApplicant([calls.length]),
    promptTokens: averagePerApplicant(calls.map((call) => call.promptTokens)),
    cachedTokens: calls.some((call) => call.cachedTokens !== null)
      ? averagePerApplicant(calls.map((call) => call.cachedTokens ?? 0))
      : null,
    outputTokens: averagePerApplicant(calls.map((call) => call.outputTokens)),
    secondsPerApplicant: averagePerApplicant([run.seconds]),
    gpuHoursFor25000: mapProfiles((profile) => (estimateGpuSeconds(run, profile) / analyses.length / 3600) * 25_000),
    firstAttemptPassRate: computePartRate(summaries, "firstPassCount"),
    fallbackRate: computePartRate(parts, "fallbackCount"),
    fallbackRateByStage: Object.fromEntries(
      Object.keys(stages[0] ?? {}).map((name) => [
        name,
        computePartRate(
          stages.flatMap((stage) => stage[name] ?? []),
          "fallbackCount",
        ),
      ]),
    ),
    failedRate: computePartRate(parts, "failedCount"),
    // These two reveal a plan that is cheaper because it produces less.
    evidenceSentences: averagePerApplicant(analyses.map((analysis) => listEvidencePairs(analysis).size)),
    questions: averagePerApplicant(sets.map(({ probes, followups }) => 1 + probes.length + followups.length)),
  };
}

/** Returns the F1 between two runs' (competency, sentence) pairs. */
function computeEvidenceF1(one: PlanRun, other: PlanRun): number {
  const [shared, all] = addRatios(
    one.analyses.map((analysis, index) => compareEvidence(analysis, other.analyses[index] as Analysis)),
  );
  return roundToThreeDigits(shared / all);
}

export function comparePlans(grouped: PlanRun, perItem: PlanRun, perItemCached: PlanRun): object {
  const computeGpuRatio = (baseline: PlanRun, profile: GpuProfile): number =>
    estimateGpuSeconds(baseline, profile) / estimateGpuSeconds(grouped, profile);
  const plans = {
    default: summarizeRun(grouped),
    perItem: summarizeRun(perItem),
    perItemCached: summarizeRun(perItemCached),
  };
  return {
    callsPerApplicant: plans.default.callsPerApplicant,
    pricedRatio: roundToThreeDigits(computeGpuRatio(perItem, "20b")),
    pricedRatioCached: roundToThreeDigits(computeGpuRatio(perItemCached, "20b")),
    // Excludes retries, which dominate with a weak model.
    pricedRatioFirstTries: roundToThreeDigits(
      estimateGpuSeconds(filterFirstAttempts(perItem), "20b") / estimateGpuSeconds(filterFirstAttempts(grouped), "20b"),
    ),
    pricedRatioCachedFirstTries: roundToThreeDigits(
      estimateGpuSeconds(filterFirstAttempts(perItemCached), "20b") /
        estimateGpuSeconds(filterFirstAttempts(grouped), "20b"),
    ),
    wallRatio: roundToThreeDigits(perItem.seconds / grouped.seconds),
    wallRatioCached: roundToThreeDigits(perItemCached.seconds / grouped.seconds),
    pricedRatios: mapProfiles((profile) => computeGpuRatio(perItem, profile)),
    pricedRatiosCached: mapProfiles((profile) => computeGpuRatio(perItemCached, profile)),
    evidenceAgreement: {
      defaultWithPerItem: roundToThreeDigits(
        (computeEvidenceF1(grouped, perItem) + computeEvidenceF1(grouped, perItemCached)) / 2,
      ),
      perItemWithPerItem: computeEvidenceF1(perItem, perItemCached),
    },
    plans,
  };
}
