import assert from "node:assert/strict";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Application } from "#engines/essay/revision";
import type { PrismaClient } from "#lib/platform/db/generated/client";
import { migrateDatabase } from "#lib/platform/db/migrate";
import { startEmbeddedPostgres } from "#lib/platform/postgres/embedded-postgres";
import { findPostgresTools } from "#lib/platform/postgres/postgres-binaries";
import { type MitjulProcess, spawnMitjul } from "#testing/mitjul-process";
import { createApplicationWithSentence } from "#testing/screening";
import { createSeededRandom } from "#testing/seeded-random";
import { createTempDirectory } from "#testing/temp-directory";
import { type FlakyModel, MODEL_FAULTS, startFlakyModel } from "./faults/flaky-model.ts";
import type { BenchOptions } from "./main.ts";

const APPLICANTS_PER_FAULT = 12;
const FINISH_TIMEOUT_MS = 15 * 60_000;

/** Returns an application with a unique word, so that no two applicants send the same request. */
function createApplication(_: unknown, index: number): Application {
  const word = `zq${String(index).replace(/\d/g, (digit) => "bcdfghjklm".charAt(Number(digit)))}`;
  return createApplicationWithSentence(word, `The rota is in ${word}.`);
}

/** Injects worker, Postgres and model server faults into one run. Exits non-zero if any failure count is above 0. */
export async function runBenchmark({
  faults = 60,
  seed = 1,
  applicants = faults * APPLICANTS_PER_FAULT,
}: BenchOptions): Promise<object> {
  await using stack = new AsyncDisposableStack();
  const directory = stack.use(createTempDirectory()).path;
  const postgres = await startEmbeddedPostgres(directory);
  stack.defer(postgres.stop);
  await migrateDatabase(postgres.url);
  const model = stack.use(await startFlakyModel(createSeededRandom(seed)));
  const env = { DATABASE_URL: postgres.url, LLM_BASE_URL: model.url, MITJUL_DATA_DIR: directory };
  Object.assign(process.env, env);
  // These modules read `DATABASE_URL` at import time.
  const { db } = await import("#lib/platform/db/client");
  const { storeCycle } = await import("#lib/features/imports/store-cycle");
  const { startRun } = await import("#lib/features/runs/start-run");
  const { createActor } = await import("#testing/review-fixture");
  const cycleId = await storeCycle(
    { name: "Faults", sample: true },
    Array.from({ length: applicants }, createApplication),
  );
  const id = await startRun(await createActor("admin"), cycleId);
  const readRun = () => db.run.findUnique({ where: { id } }).catch(() => undefined);

  // A worker is restarted whenever it exits, as a service manager would do.
  const workers: MitjulProcess[] = [];
  let workerCrashes = 0;
  const startWorker = (slot: number): void => {
    workers[slot] = spawnMitjul(["worker"], env);
    workers[slot].ended.then(({ code, stderr }) => {
      // A worker that starts while Postgres is down exits with an error, which does not count as a crash.
      if (code !== null && stderr.includes("The worker is running")) workerCrashes++;
      if (!stack.disposed) startWorker(slot);
    });
  };
  for (const slot of [0, 1]) startWorker(slot);
  stack.defer(async () => {
    for (const { child } of workers) child.kill("SIGKILL");
    await Promise.all(workers.map(({ ended }) => ended));
  });

  const cluster = join(directory, "postgres");
  const tools = await findPostgresTools(cluster);
  async function injectProcessFault(fault: string, random: () => number): Promise<unknown> {
    if (fault === "kill-worker") return workers[Math.floor(random() * 2)]?.child.kill("SIGKILL");
    await tools.run("pg_ctl", cluster, "stop", `--mode=${random() < 0.5 ? "fast" : "immediate"}`);
    // One outage in five outlasts the workers' job leases.
    await sleep(random() < 0.2 ? 12_000 : random() * 2000);
    return tools.run("pg_ctl", cluster, "restart", "--log=postgres.log");
  }

  const injected: Record<string, number> = {};
  async function injectFaults<Kind extends string>(
    kinds: readonly Kind[],
    count: number,
    random: () => number,
    injectFault: (kind: Kind, random: () => number) => Promise<unknown>,
  ): Promise<void> {
    for (let index = 0; index < count; index++) {
      // Waits for 20 more requests, so that the fault hits work in progress.
      for (const initialCount = model.received.length; model.received.length < initialCount + 20; await sleep(100))
        if ((await readRun())?.status === "finished") return;
      await sleep(random() * 2000);
      const kind = kinds[index < kinds.length ? index : Math.floor(random() * kinds.length)] as Kind;
      injected[kind] = (injected[kind] ?? 0) + 1;
      console.error(`${kind}, at ${(await readRun())?.done ?? "?"} of ${applicants}`);
      await injectFault(kind, random);
    }
  }
  const startedAt = Date.now();
  const processFaultCount = Math.round(faults * 0.4);
  await Promise.all([
    injectFaults(
      ["kill-worker", "restart-postgres"],
      processFaultCount,
      createSeededRandom(seed + 1),
      injectProcessFault,
    ),
    injectFaults(MODEL_FAULTS, faults - processFaultCount, createSeededRandom(seed + 2), (kind, random) =>
      model.injectFault(kind, 300 + random() * 3000),
    ),
  ]);
  model.removeDelay();
  for (
    const faultsEndedAt = Date.now();
    (await readRun())?.status !== "finished" && Date.now() - faultsEndedAt < FINISH_TIMEOUT_MS;
  )
    await sleep(500);

  const failureCounts = { ...(await countFailures(db, model)), workerCrashes };
  const finished = (await readRun())?.status === "finished";
  if (!finished || Object.values(failureCounts).some(Boolean)) process.exitCode = 1;
  return {
    faults: Object.values(injected).reduce((sum, count) => sum + count, 0),
    ...failureCounts,
    finished,
    applicants,
    seed,
    injected,
    seconds: Math.round((Date.now() - startedAt) / 1000),
  };
}

async function countFailures(db: PrismaClient, { received }: FlakyModel): Promise<Record<string, number>> {
  const rows = await db.applicant.findMany({ select: { outcome: true, _count: { select: { results: true } } } });
  const { done, total } = await db.run.findFirstOrThrow();
  const calls = await db.call.findMany({ where: { outcome: "complete" }, select: { settings: true, createdAt: true } });
  // Each request has a unique seed, which matches a journalled call to the request that the server received.
  const bySeed = new Map(received.map((request) => [request.seed, request]));
  const byBody = Map.groupBy(received, ({ body }) => body);
  const repeatedRequests = calls.flatMap(({ settings, createdAt }) => {
    const request = bySeed.get((settings as { seed: number }).seed);
    assert(request, "A journalled call has a seed that the server never received.");
    return byBody.get(request.body)?.filter(({ at }) => at > createdAt.getTime()) ?? [];
  });
  return {
    lost: rows.filter(({ outcome, _count }) => !_count.results || outcome === "failed").length,
    duplicated: rows.filter(({ _count }) => _count.results > 1).length + Math.max(0, done - total),
    repeatedCalls: repeatedRequests.length,
    // The scripted replies pass every check, so only a fault can cause a fallback.
    degraded: rows.filter(({ outcome }) => outcome === "mixed" || outcome === "extract").length,
  };
}
