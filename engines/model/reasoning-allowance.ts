import { DEFAULT_EFFORT, type Effort, REASONING_TOKENS } from "./efforts.ts";

/** An unused allowance costs nothing, but an insufficient one wastes a call, so the initial value is large. */
const INITIAL_REASONING_TOKENS = 4096;
export const MAX_REASONING_TOKENS = 32_768;
const MIN_SAMPLES = 8;
const MAX_SAMPLES = 50;
/** The allowance is a multiple of a percentile, so that an occasional reasoning loop does not inflate it. */
const PERCENTILE = 0.9;
const HEADROOM = 2;
const MIN_EXPECTED_TOKENS = 512;

const computePercentile = (samples: number[], fraction: number): number =>
  samples.toSorted((a, b) => a - b)[Math.floor(samples.length * fraction)] ?? 0;

/** Returns the allowance for the retry of a call whose reasoning exhausted `maxTokens`. */
export const raiseAllowance = (maxTokens: number): number =>
  Math.min(Math.max(4 * maxTokens, INITIAL_REASONING_TOKENS), MAX_REASONING_TOKENS);

/** Learns, for each stage, how many reasoning tokens to add to `max_tokens`. */
export class ReasoningAllowance {
  readonly #effort: Effort;
  readonly #samplesByStage = new Map<string, number[]>();
  /** The samples of all stages, which are used for a stage that has none. */
  readonly #allSamples: number[] = [];

  constructor(effort: Effort = DEFAULT_EFFORT) {
    this.#effort = effort;
  }

  /** True if most recent calls had reasoning tokens. */
  get hasSeenReasoning(): boolean {
    return computePercentile(this.#allSamples, 0.5) > 0;
  }

  record(stage: string, reasoningTokens: number): void {
    for (const samples of [this.#samplesByStage.getOrInsert(stage, []), this.#allSamples])
      if (samples.push(reasoningTokens) > MAX_SAMPLES) samples.shift();
  }

  getAllowance(stage: string, isReasoningModel: boolean): number {
    const samples = this.#samplesByStage.get(stage);
    const learnedTokens = HEADROOM * computePercentile(samples ?? this.#allSamples, PERCENTILE);
    const modelMinimum = (samples?.length ?? 0) < MIN_SAMPLES ? INITIAL_REASONING_TOKENS : REASONING_TOKENS.low;
    const minimum = Math.max(REASONING_TOKENS[this.#effort], isReasoningModel ? modelMinimum : 0);
    return Math.min(Math.max(learnedTokens, minimum), MAX_REASONING_TOKENS);
  }

  /** Returns the reasoning tokens of a typical call, which the context window must have room for. */
  getExpectedTokens(stage: string): number {
    return Math.max(computePercentile(this.#samplesByStage.get(stage) ?? this.#allSamples, 0.5), MIN_EXPECTED_TOKENS);
  }
}
