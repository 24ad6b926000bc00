import { performance } from "node:perf_hooks";
import type { Model } from "#engines/model/batch-completer";
import { getApplicantConcurrency } from "#lib/platform/model/connect-model";

/** The minimum job limit, and its increase per sample while the event loop has idle time. */
const LIMIT_STEP = 32;
const SAMPLE_INTERVAL_MS = 250;
const MAX_UTILIZATION = 0.95;

/**
 * Returns a function that computes how many more jobs the worker may fetch, up to the server's concurrency. The limit
 * falls while the event loop is saturated, because extra jobs would wait until their leases expired and be run again.
 */
export function createAdmissionController(model: Model | undefined): (activeJobCount: number) => number {
  let previousSample = performance.eventLoopUtilization();
  let limit = LIMIT_STEP;
  return (activeJobCount) => {
    const { active, idle, utilization } = performance.eventLoopUtilization(previousSample);
    if (active + idle > SAMPLE_INTERVAL_MS) {
      previousSample = performance.eventLoopUtilization();
      limit =
        utilization > MAX_UTILIZATION
          ? Math.max(LIMIT_STEP, Math.floor(activeJobCount * 0.8))
          : activeJobCount + LIMIT_STEP;
    }
    return Math.min(limit, getApplicantConcurrency(model)) - activeJobCount;
  };
}
