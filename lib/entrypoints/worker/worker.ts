import { setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import type { Job } from "pg-boss";
import { ModelServerError } from "#engines/model/errors";
import { runIndexer } from "#lib/core/search/indexer";
import { replayPendingErasures } from "#lib/features/erasure/replay-erasures";
import { eraseExpiredCycles } from "#lib/features/erasure/retention";
import { runRequestedModelTest } from "#lib/features/model-test/run-requested-test";
import { Leases } from "#lib/features/runs/leases";
import { registerWorker } from "#lib/features/runs/presence";
import { HEARTBEAT_SECONDS, jobSchema, openQueue, QUEUE } from "#lib/features/runs/queue";
import { recordWorkerActivity } from "#lib/features/runs/run-activity";
import { runWebhookDispatcher } from "#lib/features/webhooks/deliver";
import { db } from "#lib/platform/db/client";
import { log } from "#lib/platform/logging/log";
import { connectModel } from "#lib/platform/model/connect-model";
import { startTracing } from "#lib/platform/model/tracing";
import { runPollingLoop } from "#lib/platform/process/polling-loop";
import type { Settings } from "#lib/platform/settings/settings";
import { createAdmissionController } from "./admission-controller.ts";
import { finishJob } from "./finish-job.ts";
import { runJob } from "./run-job.ts";

const POLL_INTERVAL_MS = 250;
const RETENTION_INTERVAL_MS = 10_000;
const MODEL_TEST_INTERVAL_MS = 1000;
const MAX_CRASHES = 5;

/** Runs jobs and background tasks until `signal` aborts. Unfinished jobs return to the queue. */
export async function runWorker(signal: AbortSignal, settings: Settings, onReady?: () => void): Promise<void> {
  setMaxListeners(0, signal);
  await using _tracing = await startTracing(settings);
  const boss = await openQueue({ supervise: true });
  const logError = (error: unknown): void => log.error({ error }, "worker error");
  let downServerCount = 0;
  const recordOutage = (): unknown =>
    db.run
      .updateMany({
        where: { status: "running", usesModel: true },
        data: { problem: downServerCount ? "unreachable" : null },
      })
      .catch(logError);
  const model = connectModel(settings, {
    outageTimeoutMs: Infinity,
    signal,
    onOutage(isDown) {
      log.warn({ down: isDown }, "model server outage");
      downServerCount += isDown ? 1 : -1;
      recordOutage();
    },
  });
  const leases = new Leases(boss);
  const crashCounts = new Map<string, number>();
  /** A cache of the runs to skip: paused ones, and those that need a model if this worker has none. */
  let skipped = { runIds: [] as string[], readAt: 0 };

  async function handleJob(delivery: Job): Promise<void> {
    const job = jobSchema.parse(delivery.data);
    using lease = leases.acquire(delivery);
    try {
      if (!(await runJob(job, model, lease))) return void (await boss.fail(QUEUE, delivery));
    } catch (error) {
      if (error instanceof ModelServerError) {
        await db.run.updateMany({
          where: { id: job.runId, status: "running" },
          data: { status: "paused", problem: error.problem },
        });
      } else if (!signal.aborted && !lease.signal.aborted) {
        // Throws if the database is down, so that an outage does not count as a crash of this job.
        await db.$queryRaw`SELECT 1`;
        log.error({ error, ...job }, "analysis failed");
        crashCounts.set(delivery.id, (crashCounts.get(delivery.id) ?? 0) + 1);
      }
      if ((crashCounts.get(delivery.id) ?? 0) < MAX_CRASHES) return void (await boss.fail(QUEUE, delivery));
      await finishJob(job);
    }
    crashCounts.delete(delivery.id);
    await boss.complete(QUEUE, delivery);
  }

  async function getSkippedRunIds(): Promise<string[]> {
    if (Date.now() - skipped.readAt < POLL_INTERVAL_MS) return skipped.runIds;
    const where = {
      OR: [{ status: "paused" as const }, ...(model ? [] : [{ status: "running" as const, usesModel: true }])],
    };
    const runs = await db.run.findMany({ where, select: { id: true } });
    skipped = { runIds: runs.map(({ id }) => id), readAt: Date.now() };
    return skipped.runIds;
  }

  await using presence = registerWorker(model);
  async function sendHeartbeat(): Promise<void> {
    leases.stop(await getSkippedRunIds());
    await presence.reportLoad(leases.size);
    await recordWorkerActivity(model !== undefined);
    // A run may have been started, or resumed, since the outage began.
    if (leases.size && downServerCount) recordOutage();
  }
  const drained = new AbortController();
  // Lease renewal has its own loop, because the heartbeat's queries wait behind the jobs' in the connection pool.
  const heartbeats = [() => leases.renew(), sendHeartbeat].map((task) =>
    runPollingLoop(drained.signal, (HEARTBEAT_SECONDS * 1000) / 5, task),
  );

  const activeJobs = new Set<Promise<void>>();
  async function fetchJobs(capacity: number): Promise<boolean> {
    const ignoreGroups = await getSkippedRunIds();
    // With no other run active, the fetch would scan every job of the skipped runs and return none.
    if (ignoreGroups.length && !(await db.run.count({ where: { status: "running", id: { notIn: ignoreGroups } } })))
      return false;
    const jobs = await boss.fetch<object>(QUEUE, { batchSize: capacity, ignoreGroups });
    for (const job of jobs) {
      const activeJob = handleJob(job)
        .catch(logError)
        .finally(() => activeJobs.delete(activeJob));
      activeJobs.add(activeJob);
    }
    return jobs.length > 0;
  }

  await replayPendingErasures().catch(logError);
  const backgroundTasks = [
    runIndexer(signal),
    runPollingLoop(signal, RETENTION_INTERVAL_MS, eraseExpiredCycles),
    runWebhookDispatcher(signal),
    model && runPollingLoop(signal, MODEL_TEST_INTERVAL_MS, () => runRequestedModelTest(settings, signal)),
  ];
  onReady?.();
  const getFreeCapacity = createAdmissionController(model);
  while (!signal.aborted) {
    const capacity = getFreeCapacity(leases.size);
    // Also poll, because the server's concurrency limit may rise.
    if (capacity <= 0) await Promise.race([leases.waitForRelease(), sleep(POLL_INTERVAL_MS)]);
    else if (!(await fetchJobs(capacity).catch(logError))) await sleep(POLL_INTERVAL_MS);
  }
  await Promise.all([...activeJobs, ...backgroundTasks]);
  drained.abort();
  await Promise.all(heartbeats);
  await boss.stop();
}
