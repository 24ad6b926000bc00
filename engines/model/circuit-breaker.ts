import { setTimeout as sleep } from "node:timers/promises";
import { type BackoffSettings, computeBackoffMs } from "./backoff.ts";
import { type ProbeProblem, probeReplica } from "./probe.ts";
import type { Replica } from "./replica.ts";

interface ReplicaFailure {
  problem: ProbeProblem;
  failedProbeCount: number;
  nextProbeAt: number;
}

/** The cooldown as a multiple of the first backoff delay: about 30 seconds by default. */
const COOLDOWN_BACKOFF_FACTOR = 160;

/** Keeps one circuit per replica. A failed probe opens the circuit, and a successful probe closes it. */
export class CircuitBreaker {
  readonly #settings: BackoffSettings;
  readonly #onProbeSuccess: () => void;
  readonly #failures = new Map<Replica, ReplicaFailure>();
  readonly #pendingProbes = new Map<Replica, Promise<boolean>>();
  readonly #cooldownEndsAt = new Map<Replica, number>();

  constructor(settings: BackoffSettings, onProbeSuccess: () => void) {
    this.#settings = settings;
    this.#onProbeSuccess = onProbeSuccess;
  }

  /** A replica whose circuit is open receives only probes. */
  isOpen(replica: Replica): boolean {
    return this.#failures.has(replica);
  }

  /** Returns the latest problem of each open circuit. */
  listProblems(): ProbeProblem[] {
    return Array.from(this.#failures.values(), ({ problem }) => problem);
  }

  /**
   * Returns true if `replica` passes a probe and is not in the cooldown after a failed one. Only then is an error
   * attributed to the request, because a flapping server can pass a probe between two failures.
   */
  async isHealthy(replica: Replica, model: string): Promise<boolean> {
    if (!(await this.probe(replica, model))) return false;
    if (Date.now() >= (this.#cooldownEndsAt.get(replica) ?? 0)) return true;
    // The circuit is closed, so without a delay the caller would retry in a tight loop.
    await sleep(computeBackoffMs(this.#settings, 2));
    return false;
  }

  /** Starts a background probe for each open circuit whose backoff delay has passed. */
  startDueProbes(model: string): void {
    for (const [replica, { nextProbeAt }] of this.#failures) if (nextProbeAt <= Date.now()) this.probe(replica, model);
  }

  /** Returns whether `replica` passes a probe, and updates its circuit. Concurrent callers share one probe. */
  probe(replica: Replica, model: string): Promise<boolean> {
    return this.#pendingProbes.getOrInsertComputed(replica, () =>
      this.#runProbe(replica, model).finally(() => this.#pendingProbes.delete(replica)),
    );
  }

  async #runProbe(replica: Replica, model: string): Promise<boolean> {
    const problem = await probeReplica(replica, model);
    if (problem) this.#recordFailure(replica, problem);
    else {
      this.#failures.delete(replica);
      this.#onProbeSuccess();
    }
    return !problem;
  }

  #recordFailure(replica: Replica, problem: ProbeProblem): void {
    if (problem !== "busy") {
      replica.invalidateDetection();
      this.#cooldownEndsAt.set(replica, Date.now() + COOLDOWN_BACKOFF_FACTOR * computeBackoffMs(this.#settings, 0));
    }
    const previousCount = this.#failures.get(replica)?.failedProbeCount ?? 0;
    const nextProbeAt = Date.now() + computeBackoffMs(this.#settings, previousCount);
    this.#failures.set(replica, { problem, failedProbeCount: previousCount + 1, nextProbeAt });
  }
}
