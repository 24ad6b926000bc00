import type { Job, PgBoss } from "pg-boss";
import { HEARTBEAT_SECONDS, QUEUE } from "./queue.ts";

/** A worker's time-limited ownership of a job. */
export interface Lease {
  /** Aborted when no more calls should be sent for the job. */
  signal: AbortSignal;
  /** False once the job was deleted, or another worker may own it. */
  isValid(): boolean;
  /** Aborts `signal`, so that the job returns to the queue and restarts. */
  stop(): void;
}

/** Shorter than the queue's heartbeat timeout, so that a lease expires before the job is redelivered. */
const LEASE_TIMEOUT_MS = HEARTBEAT_SECONDS * 1000 * 0.8;

/** The leases of one worker's active jobs. */
export class Leases {
  readonly #boss: PgBoss;
  readonly #states = new Map<Job, { controller: AbortController; expiryTimer: NodeJS.Timeout; isExpired: boolean }>();
  #released = Promise.withResolvers<void>();

  constructor(boss: PgBoss) {
    this.#boss = boss;
  }

  get size(): number {
    return this.#states.size;
  }

  acquire(job: Job): Lease & Disposable {
    const leaseState = {
      controller: new AbortController(),
      expiryTimer: setTimeout(() => this.#expire(job), LEASE_TIMEOUT_MS),
      isExpired: false,
    };
    this.#states.set(job, leaseState);
    return {
      signal: leaseState.controller.signal,
      stop: () => leaseState.controller.abort(),
      isValid: () => !leaseState.isExpired,
      [Symbol.dispose]: () => {
        clearTimeout(leaseState.expiryTimer);
        this.#states.delete(job);
        this.#released.resolve();
      },
    };
  }

  waitForRelease(): Promise<void> {
    this.#released = Promise.withResolvers();
    return this.#released.promise;
  }

  /** Extends every lease. Expires those whose job was cancelled, deleted or redelivered. */
  async renew(): Promise<void> {
    const jobs = [...this.#states].filter(([, { isExpired }]) => !isExpired).map(([job]) => job);
    if (!jobs.length) return;
    const renewedIds = new Set((await this.#boss.touch(QUEUE, jobs)).settled);
    for (const job of jobs) {
      if (renewedIds.has(job.id)) this.#states.get(job)?.expiryTimer.refresh();
      else this.#expire(job);
    }
  }

  stop(runIds: string[]): void {
    for (const [job, { controller }] of this.#states) if (runIds.includes(job.groupId ?? "")) controller.abort();
  }

  #expire(job: Job): void {
    const leaseState = this.#states.get(job);
    if (!leaseState) return;
    leaseState.isExpired = true;
    leaseState.controller.abort();
  }
}
