import { randomInt, randomUUID } from "node:crypto";
import type { MaskedRevision } from "#engines/essay/revision";
import { createMaskedRevision } from "#engines/masking/masker";
import type { Model } from "#engines/model/batch-completer";
import { type Call, createMemoryJournal } from "#engines/model/journal";
import { analyzeApplicant } from "#engines/pipeline/analyze-applicant";
import type { Analysis } from "#engines/result/analysis";
import { defaultTalentModel } from "#engines/talent/talent-model";
import { readApplications } from "#lib/core/intake/read-applications";
import { connectModel } from "#lib/platform/model/connect-model";
import { forEachWithConcurrency } from "#lib/platform/model/for-each-with-concurrency";
import { readSettings } from "#lib/platform/settings/settings";
import { requireDataFiles } from "./data-files.ts";
import type { BenchOptions } from "./main.ts";
import { comparePlans, type PlanRun } from "./plan-metrics.ts";

/** Turns the cache off for one request, so that one server serves every arm: llama-server's field, then vLLM's. */
const buildNoCacheBody = (): object => ({ cache_prompt: false, cache_salt: randomUUID() });

async function runPlan(
  name: string,
  revisions: MaskedRevision[],
  itemsPerCall: number,
  usesCache: boolean,
): Promise<PlanRun> {
  // Prefixed to the role, which opens the essay, so that no arm hits a previous arm's prefix cache.
  const cacheBuster = `(${randomInt(1000, 10_000)})`;
  const model = connectModel(
    { ...readSettings(), LLM_ITEMS_PER_CALL: itemsPerCall },
    { outageTimeoutMs: 120_000, extraBody: usesCache ? undefined : buildNoCacheBody },
  ) as Model;
  const calls: Call[] = [];
  const analyses: Analysis[] = [];
  const start = performance.now();
  await forEachWithConcurrency(revisions, model, async (revision, position) => {
    const uniqueRevision = { ...revision, role: `${cacheBuster} ${revision.role}` };
    const session = { journal: createMemoryJournal(), onCall: (call: Call) => void calls.push(call) };
    analyses[position] = await analyzeApplicant(uniqueRevision, { talent: defaultTalentModel, model, ...session });
    console.error(`${name}: applicant ${position + 1} of ${revisions.length}, ${calls.length} calls so far.`);
  });
  return { seconds: (performance.now() - start) / 1000, calls, analyses };
}

/** Compares the default plan with the per-item plan, with the cache on and off, on the server at LLM_BASE_URL. */
export async function runBenchmark({ paths, applicants = 50 }: BenchOptions): Promise<object> {
  const settings = readSettings();
  if (!settings.LLM_BASE_URL.length) throw new Error("Set LLM_BASE_URL to the model server to measure.");
  const tables = await Promise.all(requireDataFiles(paths, "essays", ".csv").map((path) => readApplications(path)));
  const applications = tables.flat();
  const stride = Math.max(1, applications.length / applicants);
  const revisions = applications
    .filter((_, index) => index % stride < 1)
    .map((application) => createMaskedRevision(application));

  const grouped = await runPlan("Default", revisions, settings.LLM_ITEMS_PER_CALL, true);
  const perItemCached = await runPlan("Per item, cache on", revisions, 1, true);
  const perItem = await runPlan("Per item, cache off", revisions, 1, false);
  return {
    model: grouped.calls[0]?.model,
    applicants: revisions.length,
    ...comparePlans(grouped, perItem, perItemCached),
  };
}
