import { on } from "node:events";
import { Worker } from "node:worker_threads";
import { PARSERS } from "./fuzz/parsers.ts";
import type { ParserMetrics, WorkerMessage } from "./fuzz/trial.ts";
import type { BenchOptions } from "./main.ts";

/** Per input. `seconds` is wall-clock time, with a margin for a loaded machine. */
const RESOURCE_LIMITS = { seconds: 30, heapMegabytes: 256 };

export async function runBenchmark({ seed = 1 }: BenchOptions): Promise<object> {
  const parsers: Record<string, ParserMetrics | { faults: string[] }> = {};
  for (const name of Object.keys(PARSERS)) {
    console.error(`Fuzzing ${name}…`);
    parsers[name] = await fuzzInWorker(name, seed);
  }
  const faults = Object.values(parsers).flatMap(({ faults }) => faults).length;
  if (faults) process.exitCode = 1;
  return { seed, caps: RESOURCE_LIMITS, faults, parsers };
}

/** Runs in a worker thread, because a backtracking regular expression cannot be interrupted from its own thread. */
async function fuzzInWorker(name: string, seed: number): Promise<ParserMetrics | { faults: string[] }> {
  await using thread = new Worker(new URL("fuzz/trial.ts", import.meta.url), {
    workerData: { name, seed },
    resourceLimits: { maxOldGenerationSizeMb: RESOURCE_LIMITS.heapMegabytes },
  });
  const timeout = setTimeout(() => thread.terminate(), RESOURCE_LIMITS.seconds * 1000);
  let [currentInput, cause] = ["", "timeout"];
  try {
    for await (const [report] of on(thread, "message", { close: ["exit"] }) as AsyncIterable<[WorkerMessage]>) {
      if (typeof report !== "string") return report;
      currentInput = report;
      timeout.refresh();
    }
  } catch (error) {
    cause = String(error);
  } finally {
    clearTimeout(timeout);
  }
  return { faults: [`${cause}: ${currentInput}`] };
}
