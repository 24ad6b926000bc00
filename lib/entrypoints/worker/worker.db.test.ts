import { afterEach, expect, test, vi } from "vitest";
import { storeCycle } from "#lib/features/imports/store-cycle";
import { getReading } from "#lib/features/review/get-reading";
import { cancelRun, pauseRun, resumeRun } from "#lib/features/runs/control-run";
import { getProgress } from "#lib/features/runs/get-progress";
import { getWorkload } from "#lib/features/runs/get-status";
import { prioritizeApplicant } from "#lib/features/runs/prioritize-applicant";
import { startRun } from "#lib/features/runs/start-run";
import { db } from "#lib/platform/db/client";
import { readSettings } from "#lib/platform/settings/settings";
import { ENGLISH, KOREAN } from "#testing/applicants";
import { spawnMitjul } from "#testing/mitjul-process";
import { createActor } from "#testing/review-fixture";
import { startScriptedModel } from "#testing/scripted-model";
import { finishJob } from "./finish-job.ts";
import { runWorker } from "./worker.ts";

const admin = await createActor("admin");
const createCycle = () => storeCycle({ name: "Test", sample: false }, [ENGLISH, KOREAN]);
const pollProgress = (cycleId) => expect.poll(() => getProgress(admin, cycleId), { timeout: 45_000 });
const waitForRunEnd = (cycleId) => pollProgress(cycleId).not.toHaveProperty("run");
const countResults = (cycleId) => db.result.count({ where: { applicant: { cycleId } } });

function startWorker() {
  const stop = new AbortController();
  const worker = runWorker(stop.signal, readSettings());
  return { [Symbol.asyncDispose]: () => Promise.all([stop.abort(), worker]) };
}

afterEach(() => vi.unstubAllEnvs());

test("a run with a model appends a new, immutable result version after an extract", async () => {
  const cycleId = await createCycle();
  {
    await using _worker = startWorker();
    await startRun(admin, cycleId);
    await waitForRunEnd(cycleId);
  }
  await expect(startRun(admin, cycleId)).rejects.toMatchObject({ code: "nothingToRun" });

  using model = await startScriptedModel();
  vi.stubEnv("LLM_BASE_URL", model.url);
  await using _worker = startWorker();
  await startRun(admin, cycleId);
  await waitForRunEnd(cycleId);
  const applicant = await db.applicant.findFirst({
    where: { cycleId, externalId: "T-1" },
    include: { results: { orderBy: { version: "asc" } }, calls: true },
  });
  expect(applicant.results.map(({ analysis }) => analysis.summary.overall.origin)).toEqual(["extract", "model"]);
  expect(applicant.calls).toHaveLength(7);
  expect((await getReading(admin, applicant.id, { round: "documents" })).findings.summary.overall.origin).toBe("model");
  for (const table of ["Revision", "Result", "Call", "TalentModel"]) {
    await expect(db.$executeRawUnsafe(`UPDATE "${table}" SET "createdAt" = now()`)).rejects.toThrow("append-only");
  }
});

test("concurrent starts create one run, and a job delivered twice counts once", async () => {
  const cycleId = await createCycle();
  const starts = await Promise.allSettled([startRun(admin, cycleId), startRun(admin, cycleId)]);
  expect(starts.map(({ reason }) => reason?.code).sort()).toEqual(["runActive", undefined]);
  const { id: applicantId, queuedRunId: runId } = await db.applicant.findFirst({ where: { cycleId } });
  await Promise.all([finishJob({ applicantId, runId }), finishJob({ applicantId, runId })]);
  expect((await getProgress(admin, cycleId)).run.done).toBe(1);
});

test("a 401 pauses the run and an outage stalls it, each reported as a problem and without a fallback", async () => {
  using model = await startScriptedModel(() => ({ status: 401 }));
  vi.stubEnv("LLM_BASE_URL", model.url);
  const cycleId = await createCycle();
  await using _worker = startWorker();
  await startRun(admin, cycleId);
  await pollProgress(cycleId).toMatchObject({ run: { status: "paused", problem: "unauthorized", done: 0 } });

  model.script = () => ({ status: 503 });
  await resumeRun(admin, cycleId);
  await pollProgress(cycleId).toMatchObject({ run: { status: "running", problem: "unreachable", done: 0 } });
  model.script = () => {};
  await pollProgress(cycleId).toMatchObject({ applicants: { model: 2 } });
});

test("another worker resumes a killed worker's jobs from the journal", async () => {
  using model = await startScriptedModel(
    ({ stage }) => void (stage === "screen" && killedWorker.child.kill("SIGKILL")),
  );
  vi.stubEnv("LLM_BASE_URL", model.url);
  const cycleId = await createCycle();
  await startRun(admin, cycleId);
  const killedWorker = spawnMitjul(["worker"], {
    DATABASE_URL: process.env.DATABASE_URL,
    LLM_BASE_URL: model.url,
    LLM_CONCURRENCY: "1",
  });
  await killedWorker.ended;
  expect(await countResults(cycleId)).toBe(0);

  model.script = () => {};
  await using _worker = startWorker();
  await waitForRunEnd(cycleId);
  expect(await countResults(cycleId)).toBe(2);
  expect(model.getCalls("summary")).toHaveLength(2);
});

const createApplications = (count) =>
  Array.from({ length: count }, (_, index) => ({ ...ENGLISH, id: `M-${index}`, role: `R${index}` }));

test("a prioritized applicant is analysed first", async () => {
  using model = await startScriptedModel();
  vi.stubEnv("LLM_BASE_URL", model.url);
  vi.stubEnv("LLM_CONCURRENCY", "1");
  const cycleId = await storeCycle({ name: "Test", sample: false }, createApplications(4));
  await startRun(admin, cycleId);
  const last = await db.applicant.findFirst({ where: { cycleId, position: 4 } });
  await prioritizeApplicant(admin, last.id);
  await using _worker = startWorker();
  await waitForRunEnd(cycleId);
  expect(model.getCalls("summary").map(({ prompt }) => prompt.match(/: (R\d)/)[1])).toEqual(["R3", "R0", "R1", "R2"]);
});

test("a pause and a cancellation stop the calls, and a new run repeats none", async () => {
  using model = await startScriptedModel(() => ({ status: 503 }));
  vi.stubEnv("LLM_BASE_URL", model.url);
  const cycleId = await storeCycle({ name: "Test", sample: false }, createApplications(6));
  await using _worker = startWorker();
  const pollActiveJobCount = () => expect.poll(async () => (await getWorkload(admin)).applicants, { timeout: 20_000 });
  await startRun(admin, cycleId);
  await pollActiveJobCount().toBeGreaterThan(0);
  await pauseRun(admin, cycleId);
  await pollActiveJobCount().toBe(0);

  model.calls.length = 0;
  model.script = ({ stage }) => (stage === "screen" ? cancelRun(admin, cycleId) : undefined);
  await resumeRun(admin, cycleId);
  await waitForRunEnd(cycleId);
  expect(await db.applicant.count({ where: { cycleId, queuedRunId: null, outcome: null } })).toBe(6);
  await pollActiveJobCount().toBe(0);

  model.script = () => ({ cachedTokens: 100 });
  const journalledCallCount = await db.call.count({ where: { applicant: { cycleId } } });
  model.calls.length = 0;
  await startRun(admin, cycleId);
  await pollProgress(cycleId).toMatchObject({ applicants: { model: 6 }, cost: { cacheHitRate: expect.any(Number) } });
  expect(journalledCallCount).toBeGreaterThan(0);
  // A call that was in flight at the cancellation can be journalled after the count.
  expect(model.calls.length).toBeLessThanOrEqual(6 * 7 - journalledCallCount);
  expect(await db.call.count({ where: { applicant: { cycleId } } })).toBe(6 * 7);
});

test("a retry queues only failed applicants and requests only their failed parts", async () => {
  using model = await startScriptedModel(
    ({ stage, prompt }) => stage === "evidence" && prompt.includes("R1") && { status: 500 },
  );
  vi.stubEnv("LLM_BASE_URL", model.url);
  const cycleId = await storeCycle({ name: "Test", sample: false }, createApplications(2));
  await using _worker = startWorker();
  await startRun(admin, cycleId);
  await pollProgress(cycleId).toMatchObject({ applicants: { model: 1, failed: 1 }, runnableCount: 1 });
  model.script = () => {};
  model.calls.length = 0;
  await startRun(admin, cycleId, { failedOnly: true });
  await pollProgress(cycleId).toMatchObject({ applicants: { model: 2 } });
  expect(model.calls.map(({ stage }) => stage)).toEqual(["evidence"]);
});
