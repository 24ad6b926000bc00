import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import type { Deployment } from "./deployment.ts";
import type { Cycle } from "./import.ts";
import { logProgress, measureSeconds, toTwoDecimals } from "./measure.ts";
import type { UsageSample } from "./model-process.ts";
import { findWorkerPid, readCpuMs, readMemoryMegabytes } from "./processes.ts";

export interface Run {
  total: number;
  done: number;
  /** Resolves with the metrics of the whole run. */
  finished: Promise<object>;
  /** Rejects if the run fails. */
  waitUntil(condition: () => boolean): Promise<void>;
}

const WINDOW_MS = 120_000;
const STALL_TIMEOUT_MS = 120_000;
const POLL_INTERVAL_MS = 100;

export const computeUtilization = (from: UsageSample, to: UsageSample): number =>
  (to.busy - from.busy) / (to.at - from.at);

export async function startRun(deployment: Deployment, cycle: Cycle): Promise<Run> {
  const { admin, db } = deployment;
  const worker = findWorkerPid(deployment.pids.web);
  logProgress("starting the run");
  const [startSeconds] = await measureSeconds(() =>
    admin.callAction(cycle.path, "startRunAction", { cycleId: cycle.id, trial: false }),
  );
  const readProgress = async (): Promise<{ done: number; total: number }> =>
    (await db.query(`SELECT done, total FROM "Run"`)).rows[0];
  let failure: unknown;
  const run: Omit<Run, "finished"> = {
    ...(await readProgress()),
    async waitUntil(condition) {
      while (!condition()) {
        if (failure) throw failure;
        await sleep(POLL_INTERVAL_MS);
      }
    },
  };

  async function monitorRun(): Promise<object> {
    const peaks: number[] = [];
    for (let progressedAt = Date.now(); run.done < run.total; await sleep(POLL_INTERVAL_MS)) {
      const { done } = await readProgress();
      if (done > run.done) progressedAt = Date.now();
      if (Date.now() - progressedAt > STALL_TIMEOUT_MS) throw new Error(`The run stalled at ${done} of ${run.total}.`);
      if (findWorkerPid(deployment.pids.web) !== worker) throw new Error("The worker died.");
      while (done >= (run.total * (peaks.length + 1)) / 10) {
        peaks.push(Math.round(readMemoryMegabytes(worker, "VmHWM")));
        logProgress(`${peaks.length * 10}% done, worker's peak ${peaks.at(-1)} MB`);
      }
      run.done = done;
    }
    const outcomes = await db.query(`SELECT outcome, count(*)::int FROM "Applicant" GROUP BY outcome`);
    const calls = await db.query(`SELECT count(*)::int FROM "Call"`);
    return {
      workerRssGrowth: toTwoDecimals(Math.max(...peaks) / Math.min(...peaks)),
      workerPeakMegabytesByTenth: peaks,
      startRunSeconds: toTwoDecimals(startSeconds),
      callsPerApplicant: toTwoDecimals(calls.rows[0].count / run.total),
      outcomes: Object.fromEntries(outcomes.rows.map(({ outcome, count }) => [outcome ?? "held", count])),
    };
  }
  const finished = monitorRun();
  finished.catch((error: unknown) => {
    failure = error;
  });
  return Object.assign(run, { finished });
}

/** Measures slot utilisation at the start of the run, with the delay on. If the slots never fill, `serverBusy` counts from the first call too. */
export async function measureSlots(deployment: Deployment, run: Run, lastApplicant: number): Promise<object> {
  const end = Date.now() + WINDOW_MS;
  await run.waitUntil(() => Date.now() > end || run.done >= lastApplicant);
  const { first, filled, now, calls, delayMs } = await deployment.queryModel();
  assert(first, "The model server received no call.");
  return {
    serverBusy: toTwoDecimals(computeUtilization(filled ?? first, now)),
    serverBusyFromStart: toTwoDecimals(computeUtilization(first, now)),
    secondsToFill: filled ? toTwoDecimals((filled.at - first.at) / 1000) : null,
    windowSeconds: toTwoDecimals((now.at - first.at) / 1000),
    meanCallSeconds: toTwoDecimals(delayMs / calls / 1000),
  };
}

/** Measures throughput with no model delay, starting once the delayed calls have ended. */
export async function measureRate(deployment: Deployment, run: Run, lastApplicant: number): Promise<object> {
  logProgress("running with no delay");
  for (
    let { now } = await deployment.queryModel({ delayed: false }), before: UsageSample | undefined;
    now.busy !== before?.busy;
  ) {
    await sleep(POLL_INTERVAL_MS);
    [before, { now }] = [now, await deployment.queryModel()];
  }
  const pids = [findWorkerPid(deployment.pids.web), deployment.pids.postgres];
  const [doneBefore, cpuBefore] = [run.done, pids.map(readCpuMs)];
  const [seconds] = await measureSeconds(() => run.waitUntil(() => run.done >= lastApplicant));
  const done = run.done - doneBefore;
  const [worker, postgres] = pids.map((pid, index) => toTwoDecimals((readCpuMs(pid) - (cpuBefore[index] ?? 0)) / done));
  return { applicantsPerSecond: toTwoDecimals(done / seconds), cpuMsPerApplicant: { worker, postgres } };
}

/** Waits for one second of utilisation above 0.9, or until half of the remaining applicants are done. */
export async function waitUntilSaturated(deployment: Deployment, run: Run): Promise<UsageSample> {
  const halfway = (run.done + run.total) / 2;
  for (;;) {
    const before = (await deployment.queryModel()).now;
    await sleep(1000);
    const { now } = await deployment.queryModel();
    if (computeUtilization(before, now) > 0.9 || run.done >= halfway) return now;
  }
}
