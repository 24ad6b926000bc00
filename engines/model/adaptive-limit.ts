const INITIAL_LIMIT = 4;
const MIN_SAMPLES = 16;
/** The target ratio of latency to baseline latency. The resulting short queue keeps the server's slots busy. */
const LATENCY_HEADROOM = 1.5;
/** A latency-to-load elasticity at or above this value indicates queueing on the server. */
const QUEUEING_ELASTICITY = 0.85;

export interface CallTiming {
  startedAt: number;
  endedAt: number;
  /** The cost of the call, in output-token equivalents. */
  workTokens: number;
  /** The number of calls in flight when this one started, including itself. */
  inFlightCount: number;
  /** The number of other workers' calls in flight on the same server. */
  externalInFlightCount: number;
}

interface LoadSample {
  load: number;
  /** Mean latency per unit of `workTokens`. */
  msPerToken: number;
}

/**
 * Adapts the concurrency limit to the server. GPU latency rises long before saturation, so latency alone is not a stop
 * signal: the limit increases while more load adds throughput, and decreases when it only adds queueing.
 */
export class AdaptiveLimit {
  value: number;
  readonly #max: number;
  #changedAt = Number.NEGATIVE_INFINITY;
  #window: CallTiming[] = [];
  #baselineMsPerToken = Number.POSITIVE_INFINITY;
  #previousSample?: LoadSample;
  /** In slow start, the limit doubles until latency exceeds the headroom. */
  #isSlowStart = true;

  constructor(max: number) {
    this.#max = max;
    this.value = Math.min(INITIAL_LIMIT, max);
  }

  recordTiming(timing: CallTiming): void {
    if (timing.startedAt < this.#changedAt || this.#window.push(timing) < Math.max(this.value, MIN_SAMPLES)) return;
    const sumBy = (select: (timing: CallTiming) => number): number =>
      this.#window.reduce((total, callTiming) => total + select(callTiming), 0);
    const load = sumBy(({ inFlightCount }) => inFlightCount) / this.#window.length;
    const msPerToken = sumBy(({ startedAt, endedAt }) => endedAt - startedAt) / sumBy(({ workTokens }) => workTokens);
    this.#updateBaseline({
      load: load + sumBy(({ externalInFlightCount }) => externalInFlightCount) / this.#window.length,
      msPerToken,
    });
    this.#isSlowStart &&= msPerToken < this.#baselineMsPerToken * LATENCY_HEADROOM;
    const targetLimit = Math.ceil(
      this.#isSlowStart ? load * 2 : (load * LATENCY_HEADROOM * this.#baselineMsPerToken) / msPerToken,
    );
    // If load stayed below half of the limit, the window says nothing about the limit.
    this.#setLimit(
      load < this.value / 2 ? this.value : Math.max(targetLimit, Math.ceil(this.value / 2)),
      timing.endedAt,
    );
  }

  /** Reduces the limit after an overload error. Calls that started before the last change are ignored. */
  backOff({ startedAt, endedAt }: Pick<CallTiming, "startedAt" | "endedAt">): void {
    this.#isSlowStart = false;
    if (startedAt >= this.#changedAt) this.#setLimit(Math.floor(this.value * 0.7), endedAt);
  }

  #updateBaseline(sample: LoadSample): void {
    // At a limit of 1 the load cannot decrease, so the baseline must be reset here or it would never rise.
    this.#baselineMsPerToken =
      this.value === 1 ? sample.msPerToken : Math.min(this.#baselineMsPerToken, sample.msPerToken);
    this.#previousSample ??= sample;
    const loadChange = Math.log(sample.load / this.#previousSample.load);
    // A smaller load change is indistinguishable from noise.
    if (Math.abs(loadChange) < 0.3) return;
    const elasticity = Math.log(sample.msPerToken / this.#previousSample.msPerToken) / loadChange;
    // Higher latency under lower load has an external cause, so keep the baseline until the next window.
    if (elasticity < QUEUEING_ELASTICITY && !(loadChange < 0 && elasticity < -0.3))
      this.#baselineMsPerToken = sample.msPerToken;
    this.#previousSample = sample;
  }

  #setLimit(value: number, changedAt: number): void {
    this.value = Math.min(Math.max(value, 1), this.#max);
    this.#changedAt = changedAt;
    this.#window = [];
  }
}
