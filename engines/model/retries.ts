import { setTimeout as sleep } from "node:timers/promises";
import { type Backoff, type BackoffSettings, computeBackoffMs, createBackoff } from "./backoff.ts";
import { isOverloadError, type ModelProblem, ModelServerError } from "./errors.ts";
import type { ProbeProblem } from "./probe.ts";
import type { Replica } from "./replica.ts";
import { type ReplicaPool, type RequestContext, routeRequest } from "./routing.ts";
import { type CompletionRequest, type CompletionResponse, sendRequest } from "./send-request.ts";

export interface RetrySettings extends BackoffSettings {
  /** Returns extra fields for each request body. Benchmarks use it to control the server's cache. */
  extraBody?(): object;
}

export interface RetryOptions extends ReplicaPool {
  settings: RetrySettings;
  /** Called while no replica is reachable. */
  onUnreachable(): void;
  /** Called before throwing because every replica has a problem that retrying cannot fix. */
  onPermanentFailure(): void;
}

/** `failed`: a healthy server failed this request repeatedly. */
export type CompletionResult = CompletionResponse | "failed";

const MAX_REQUEST_FAILURES = 3;
const MAX_OUTAGE_POLL_MS = 250;

const isPermanentFailure = (problem: ProbeProblem): boolean => problem !== "busy" && problem !== "unreachable";

/**
 * Sends `request`, with retries and failover. Throws `ModelServerError` after `outageTimeoutMs` or on a permanent
 * failure. The SDK's errors are never rethrown, because their messages can contain essay text.
 */
export async function completeWithRetries(
  options: RetryOptions,
  request: CompletionRequest,
  context: RequestContext,
): Promise<CompletionResult> {
  const { settings, breaker } = options;
  const { model } = request.chat;
  const backOff = createBackoff(settings, context.signal);
  for (let failureCount = 0; ;) {
    breaker.startDueProbes(model);
    const replica = routeRequest(options, context);
    if (!replica) {
      await waitForReplica(options, model, backOff);
      continue;
    }
    try {
      const response = await enqueueRequest(options, replica, request, context);
      if (response) return response;
    } catch (error) {
      settings.signal?.throwIfAborted();
      context.signal?.throwIfAborted();
      if (!(await breaker.isHealthy(replica, model))) failureCount = 0;
      else if (isOverloadError(error)) await backOff();
      else if (++failureCount === MAX_REQUEST_FAILURES) return "failed";
      else await sleep(computeBackoffMs(settings, failureCount));
    }
  }
}

/** Returns undefined, without sending, if the replica's circuit opened while `request` was queued. */
function enqueueRequest(
  { settings, breaker }: RetryOptions,
  replica: Replica,
  request: CompletionRequest,
  { signal, priority }: RequestContext,
): Promise<CompletionResponse | undefined> {
  const sendUnlessOpen = async (): Promise<CompletionResponse | undefined> => {
    signal?.throwIfAborted();
    return breaker.isOpen(replica) ? undefined : sendRequest(replica, request, settings.extraBody?.());
  };
  return replica.queue.add(sendUnlessOpen, { priority });
}

/** Backs off once while all circuits are open. Throws `ModelServerError` if every failure is permanent. */
async function waitForReplica(options: RetryOptions, model: string, backOff: Backoff): Promise<void> {
  const { replicas, breaker } = options;
  // A permanent failure pauses the run, so probe again first: an operator may have fixed the cause.
  if (breaker.listProblems().every(isPermanentFailure))
    await Promise.all(replicas.map((replica) => breaker.probe(replica, model)));
  const problems = breaker.listProblems();
  if (problems.length < replicas.length) return;
  if (problems.every(isPermanentFailure)) {
    options.onPermanentFailure();
    throw new ModelServerError(problems[0] as ModelProblem);
  }
  if (!problems.includes("busy")) options.onUnreachable();
  await backOff(MAX_OUTAGE_POLL_MS);
}
