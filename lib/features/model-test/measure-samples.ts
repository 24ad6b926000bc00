import { randomInt } from "node:crypto";
import { createMaskedRevision } from "#engines/masking/masker";
import type { Model } from "#engines/model/batch-completer";
import { createMemoryJournal } from "#engines/model/journal";
import { analyzeApplicant } from "#engines/pipeline/analyze-applicant";
import { countParts } from "#engines/quality/count-parts";
import { listDraftedParts } from "#engines/result/part";
import { defaultTalentModel } from "#engines/talent/talent-model";
import { readApplications } from "#lib/core/intake/read-applications";
import { SAMPLES } from "#lib/features/samples/samples";
import type { MapWithProgress } from "./map-with-progress.ts";
import type { ModelTestReport } from "./report.ts";

const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

/** Analyses both sample cycles with the default talent model. Nothing is stored, and no earlier reply is reused. */
export async function measureSamples(
  model: Model,
  mapItems: MapWithProgress,
): Promise<Omit<ModelTestReport["samples"], "hadOutage"> & { efforts: string[] }> {
  const tables = await Promise.all(Object.values(SAMPLES).map(({ url }) => readApplications(`public${url}`)));
  // The role precedes the essay in every prompt, so a random suffix keeps an earlier test out of the prefix cache.
  const roleSuffix = ` #${randomInt(100_000, 1_000_000)}`;
  const revisions = tables
    .flat()
    .map((application) => createMaskedRevision({ ...application, role: application.role + roleSuffix }));

  const startedAt = performance.now();
  const results = await mapItems(revisions, async (revision) => {
    const journal = createMemoryJournal();
    const analysis = await analyzeApplicant(revision, { talent: defaultTalentModel, model, journal });
    return { parts: listDraftedParts(analysis), calls: journal.calls };
  });
  const seconds = (performance.now() - startedAt) / 1000;

  const { partCount, firstPassCount, fallbackCount, failedCount } = countParts(results.flatMap(({ parts }) => parts));
  const calls = results.flatMap((result) => result.calls);
  const listReported = (field: "cachedTokens" | "reasoningTokens"): number[] =>
    calls.flatMap((call) => call[field] ?? []);
  const [cachedCounts, reasoningCounts] = [listReported("cachedTokens"), listReported("reasoningTokens")];
  return {
    applicantCount: revisions.length,
    meanCharacterCount:
      sum(revisions.flatMap(({ answers }) => answers.map(({ text }) => text.length))) / revisions.length,
    seconds,
    // The client may have detected that the model does not reason, so the setting is not authoritative.
    efforts: [...new Set(calls.filter(({ outputTokens }) => outputTokens).map(({ settings }) => settings.effort))],
    firstPass: [firstPassCount, partCount],
    fallback: [fallbackCount, partCount],
    failure: [failedCount, partCount],
    callCount: calls.length,
    promptTokens: sum(calls.map(({ promptTokens }) => promptTokens)),
    outputTokens: sum(calls.map(({ outputTokens }) => outputTokens)),
    cachedTokens: cachedCounts.length ? sum(cachedCounts) : null,
    reasoningTokens: reasoningCounts.length
      ? { total: sum(reasoningCounts), maxPerCall: Math.max(...reasoningCounts) }
      : null,
  };
}
