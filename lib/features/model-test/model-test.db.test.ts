import { afterEach, expect, test, vi } from "vitest";
import { db } from "#lib/platform/db/client";
import { readSettings } from "#lib/platform/settings/settings";
import { MODEL_TEST_REPORT } from "#testing/model-test-report";
import { createActor } from "#testing/review-fixture";
import { startScriptedModel } from "#testing/scripted-model";
import { cancelModelTest, getModelTest, startModelTest } from "./control-model-test.ts";
import { runRequestedModelTest } from "./run-requested-test.ts";

const admin = await createActor("admin");
const runAsWorker = (signal = new AbortController().signal) => runRequestedModelTest(readSettings(), signal);
const waitForProgress = () =>
  expect
    .poll(() => getModelTest(admin), { timeout: 20_000 })
    .toMatchObject({ active: { progress: { phase: "claims" } } });
const hang = () => new Promise(() => {});

async function requestTest(script) {
  const server = await startScriptedModel(script);
  vi.stubEnv("LLM_BASE_URL", server.url);
  await db.modelTest.create({ data: { id: 1, report: MODEL_TEST_REPORT } });
  await startModelTest(admin);
  return server;
}

afterEach(async () => {
  vi.unstubAllEnvs();
  await db.modelTest.deleteMany();
});

test("without a model, a test cannot start", async () => {
  expect(await getModelTest(admin)).toMatchObject({ hasModel: false });
  await expect(startModelTest(admin)).rejects.toMatchObject({ code: "noModel" });
});

test("concurrent starts request one test", async () => {
  using server = await startScriptedModel();
  vi.stubEnv("LLM_BASE_URL", server.url);
  const starts = await Promise.allSettled([startModelTest(admin), startModelTest(admin)]);
  expect(starts.map(({ reason }) => reason?.code).sort()).toEqual(["modelTestActive", undefined]);
  expect(server.calls).toEqual([]);
});

test("one worker runs the test, and a cancellation stops it and keeps the last report", async () => {
  using _server = await requestTest(hang);
  const firstWorker = runAsWorker();
  await waitForProgress();
  const { requestId } = await db.modelTest.findFirst();
  await runAsWorker();
  expect(await db.modelTest.findFirst()).toMatchObject({ requestId });
  await cancelModelTest(admin);
  await firstWorker;
  expect(await getModelTest(admin)).toEqual({ hasModel: true, report: MODEL_TEST_REPORT });
});

test.each([
  ["stopped", () => {}],
  ["killed", () => db.modelTest.updateMany({ data: { heartbeatAt: new Date(Date.now() - 60_000) } })],
])("another worker takes over from a %s one, and a server fault keeps the last report", async (_cause, arrange) => {
  using server = await requestTest(hang);
  const stop = new AbortController();
  const firstWorker = runAsWorker(stop.signal);
  await waitForProgress();
  stop.abort();
  await firstWorker;
  await arrange();
  server.script = () => ({ status: 401 });
  await runAsWorker();
  expect(await getModelTest(admin)).toEqual({ hasModel: true, problem: "unauthorized", report: MODEL_TEST_REPORT });
});
