// Benchmarks the whole product over HTTP, at 730 applicants and at `applicants`. It reads /proc, so it needs Linux.
import type { BenchOptions } from "./main.ts";
import { measureDecision, measureExports, measureStorage } from "./scale/bulk.ts";
import { startDeployment } from "./scale/deployment.ts";
import { measureFeatures } from "./scale/features.ts";
import { importApplicants } from "./scale/import.ts";
import { logProgress, toTwoDecimals } from "./scale/measure.ts";
import { comparePages, measureBusyPages, measurePages, type PageTimes } from "./scale/pages.ts";
import { seedReviewers } from "./scale/reviewers.ts";
import { measureRate, measureSlots, startRun } from "./scale/run.ts";

const BASELINE_APPLICANT_COUNT = 730;

async function measureBaseline(
  seed: number,
): Promise<{ idle: PageTimes; busy: PageTimes; serverBusy: number; features: object }> {
  await using deployment = await startDeployment();
  const { cycle } = await importApplicants(deployment, BASELINE_APPLICANT_COUNT, seed);
  const { readers } = await seedReviewers(deployment, cycle);
  const run = await startRun(deployment, cycle);
  const pages = {
    ...(await measureBusyPages(deployment, cycle, readers, run)),
    idle: await measurePages(deployment, cycle, readers),
  };
  await measureDecision(deployment, cycle);
  return { ...pages, features: await measureFeatures(deployment, cycle) };
}

export async function runBenchmark({ applicants = 73_000, seed = 1 }: BenchOptions): Promise<object> {
  logProgress(`${BASELINE_APPLICANT_COUNT} applicants`);
  const small = await measureBaseline(seed);

  logProgress(`${applicants} applicants`);
  await using deployment = await startDeployment();
  const { cycle, ...imported } = await importApplicants(deployment, applicants, seed);
  const { readers, ...assigned } = await seedReviewers(deployment, cycle);
  // One run in three phases. Readers are simulated in the last, when the database is largest.
  const run = await startRun(deployment, cycle);
  const slots = await measureSlots(deployment, run, run.total / 3);
  const rate = await measureRate(deployment, run, run.total - Math.min(BASELINE_APPLICANT_COUNT, run.total / 3));
  const { busy, serverBusy } = await measureBusyPages(deployment, cycle, readers, run);
  const outcome = await run.finished;
  const idle = await measurePages(deployment, cycle, readers);

  const metrics = {
    applicants,
    seed,
    ...imported,
    ...slots,
    ...rate,
    ...outcome,
    pageRatio: comparePages(small.idle, idle),
    pageRatioBusy: comparePages(small.busy, busy),
    pageMs: { small: small.idle, large: idle },
    pageMsBusy: { small: small.busy, large: busy },
    serverBusyWithReaders: { small: toTwoDecimals(small.serverBusy), large: toTwoDecimals(serverBusy) },
    ...assigned,
    ...(await measureDecision(deployment, cycle)),
    exports: await measureExports(deployment, cycle),
    ...(await measureStorage(deployment, cycle)),
  };
  // Logged now, so that a failure in the slow feature timings does not lose them.
  logProgress(JSON.stringify(metrics));
  return { ...metrics, featureMs: { small: small.features, large: await measureFeatures(deployment, cycle) } };
}
