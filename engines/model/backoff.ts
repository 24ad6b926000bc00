import { setTimeout as sleep } from "node:timers/promises";
import { ModelServerError } from "./errors.ts";

export interface BackoffSettings {
  /** How long one call keeps retrying during an outage before it throws. */
  outageTimeoutMs: number;
  firstBackoffMs?: number;
  signal?: AbortSignal;
}

/** Sleeps for the next backoff delay, capped at `maxDelayMs`. */
export type Backoff = (maxDelayMs?: number) => Promise<void>;

const DEFAULT_FIRST_BACKOFF_MS = 250;
const MAX_BACKOFF_MS = 10_000;

/** Returns an exponential delay with jitter, for a zero-based `retryCount`. */
export const computeBackoffMs = (
  { firstBackoffMs = DEFAULT_FIRST_BACKOFF_MS }: BackoffSettings,
  retryCount: number,
): number => Math.min(firstBackoffMs * 2 ** retryCount, MAX_BACKOFF_MS) * (0.5 + Math.random() / 2);

/**
 * Returns a backoff function. It throws `ModelServerError` once `outageTimeoutMs` has passed since its first call.
 * `settings.signal` interrupts a sleep, and `requestSignal` is checked after each sleep.
 */
export function createBackoff(settings: BackoffSettings, requestSignal?: AbortSignal): Backoff {
  let deadline: number | undefined;
  let retryCount = 0;
  return async (maxDelayMs = MAX_BACKOFF_MS) => {
    deadline ??= Date.now() + settings.outageTimeoutMs;
    if (Date.now() >= deadline) throw new ModelServerError("unreachable");
    const delayMs = Math.min(computeBackoffMs(settings, retryCount++), maxDelayMs, deadline - Date.now());
    await sleep(delayMs, undefined, { signal: settings.signal });
    requestSignal?.throwIfAborted();
  };
}
