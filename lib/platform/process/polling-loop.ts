import { setTimeout as sleep } from "node:timers/promises";
import { log } from "#lib/platform/logging/log";

/**
 * Runs `task` until `signal` aborts: again at once after a truthy result, otherwise after `intervalMs`. Errors are
 * logged.
 */
export async function runPollingLoop(
  signal: AbortSignal,
  intervalMs: number,
  task: () => Promise<unknown>,
): Promise<void> {
  while (!signal.aborted) {
    const hasMoreWork = await task().catch((error: unknown) =>
      log.error({ error, task: task.name }, "a background task failed"),
    );
    if (!hasMoreWork) await sleep(intervalMs, undefined, { signal }).catch(() => {});
  }
}
