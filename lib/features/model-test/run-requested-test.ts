import { randomUUID } from "node:crypto";
import { setMaxListeners } from "node:events";
import { ModelServerError } from "#engines/model/errors";
import { HEARTBEAT_SECONDS } from "#lib/features/runs/queue";
import { db } from "#lib/platform/db/client";
import type { Prisma } from "#lib/platform/db/generated/client";
import { log } from "#lib/platform/logging/log";
import { runPollingLoop } from "#lib/platform/process/polling-loop";
import type { Settings } from "#lib/platform/settings/settings";
import { IDLE_COLUMNS, type ModelTestProblem } from "./control-model-test.ts";
import type { ModelTestProgress } from "./report.ts";
import { runModelTest } from "./run-model-test.ts";

const HEARTBEAT_INTERVAL_MS = 500;
const OUTAGE_TIMEOUT_MS = 30_000;

/**
 * Runs the requested model test, unless there is none or a live worker has it. A test that `workerSignal` or a crash
 * interrupts is restarted from the beginning by the next worker, because its timing must be uninterrupted.
 */
export async function runRequestedModelTest(settings: Settings, workerSignal: AbortSignal): Promise<void> {
  // The claim replaces `requestId`, so a worker that lost its claim can no longer write.
  const claim = { requestId: randomUUID() };
  const heartbeatCutoff = new Date(Date.now() - HEARTBEAT_SECONDS * 1000);
  const { count } = await db.modelTest.updateMany({
    where: { requestId: { not: null }, OR: [{ heartbeatAt: null }, { heartbeatAt: { lt: heartbeatCutoff } }] },
    data: { ...claim, heartbeatAt: new Date() },
  });
  if (!count) return;
  const updateRow = async (data: Prisma.ModelTestUpdateManyMutationInput): Promise<boolean> =>
    (await db.modelTest.updateMany({ where: claim, data })).count > 0;

  const controller = new AbortController();
  const signal = AbortSignal.any([workerSignal, controller.signal]);
  setMaxListeners(0, signal);
  let progress: ModelTestProgress | undefined;
  const heartbeats = runPollingLoop(signal, HEARTBEAT_INTERVAL_MS, async function sendModelTestHeartbeat() {
    if (!(await updateRow({ heartbeatAt: new Date(), progress }))) controller.abort();
  });
  const onProgress = (latest: ModelTestProgress): void => {
    progress = latest;
  };
  const outcome = await runModelTest(settings, { outageTimeoutMs: OUTAGE_TIMEOUT_MS, signal, onProgress }).then(
    (report) => ({ ...IDLE_COLUMNS, report }),
    (error: unknown) =>
      signal.aborted ? { ...IDLE_COLUMNS, ...claim } : { ...IDLE_COLUMNS, problem: toProblem(error) },
  );
  controller.abort();
  await heartbeats;
  await updateRow(outcome);
}

function toProblem(error: unknown): ModelTestProblem {
  if (error instanceof ModelServerError) return error.problem;
  log.error({ error }, "model test failed");
  return "unexpected";
}
