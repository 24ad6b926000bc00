import { setTimeout as sleep } from "node:timers/promises";
import type { Model } from "#engines/model/batch-completer";
import { getApplicantConcurrency } from "./connect-model.ts";

const POLL_INTERVAL_MS = 250;

/**
 * Calls `callback` for each of `applicants`, within the server's current concurrency limit. After an error it waits for
 * the active calls, then throws the first error.
 */
export async function forEachWithConcurrency<T>(
  applicants: T[],
  model: Model | undefined,
  callback: (applicant: T, index: number) => Promise<void>,
): Promise<void> {
  const errors: unknown[] = [];
  let activeCount = 0;
  let slotReleased = Promise.withResolvers<void>();
  const waitUntilBelow = async (getLimit: () => number): Promise<void> => {
    // Also poll, because the server's concurrency limit may rise.
    for (; activeCount >= getLimit(); slotReleased = Promise.withResolvers())
      await Promise.race([slotReleased.promise, sleep(POLL_INTERVAL_MS)]);
  };
  for (const [index, applicant] of applicants.entries()) {
    await waitUntilBelow(() => getApplicantConcurrency(model));
    if (errors.length) break;
    activeCount++;
    callback(applicant, index)
      .catch((error: unknown) => errors.push(error))
      .finally(() => {
        activeCount--;
        slotReleased.resolve();
      });
  }
  await waitUntilBelow(() => 1);
  if (errors.length) throw errors[0];
}
