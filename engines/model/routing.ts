import type { CircuitBreaker } from "./circuit-breaker.ts";
import type { Replica } from "./replica.ts";

export interface ReplicaPool {
  replicas: Replica[];
  breaker: CircuitBreaker;
}

/** The routing and queueing state that all requests for one applicant share. */
export interface RequestContext {
  /** A higher value is dequeued first. */
  priority: number;
  /** Cancels requests that are not yet sent. An in-flight request has already cost tokens, so it completes. */
  signal?: AbortSignal;
  /** The replica whose prefix cache holds the applicant's essay. */
  replica?: Replica;
}

const computeLoad = ({ queue }: Replica): number => (queue.size + queue.pending) / queue.concurrency;

/** Returns the least loaded replica with a closed circuit, or undefined if all circuits are open. */
const selectHealthyReplica = ({ replicas, breaker }: ReplicaPool): Replica | undefined =>
  replicas.filter((replica) => !breaker.isOpen(replica)).sort((a, b) => computeLoad(a) - computeLoad(b))[0];

/** Sticky routing: returns `context.replica`, after reassigning it if it is unset or its circuit is open. */
export function routeRequest(pool: ReplicaPool, context: RequestContext): Replica | undefined {
  if (!context.replica || pool.breaker.isOpen(context.replica)) context.replica = selectHealthyReplica(pool);
  return context.replica;
}
