import PQueue from "p-queue";
import { probePrompt } from "#prompts/probe";
import { AdaptiveLimit } from "./adaptive-limit.ts";
import { buildRequestBody, type Dialect, detectDialect } from "./dialect.ts";
import { type Effort, REASONING_TOKENS } from "./efforts.ts";
import { isOverloadError } from "./errors.ts";
import { buildProbeRequest } from "./probe-request.ts";
import { PromptCounter } from "./prompt-counter.ts";
import type { ReasoningAllowance } from "./reasoning-allowance.ts";
import { type ChatRequest, type Completion, ServerApi } from "./server-api.ts";
import { fetchServerInfo, type ServerInfo } from "./server-info.ts";

export interface ReplicaSettings {
  apiKey?: string;
  /** If unset, `DEFAULT_EFFORT` is requested. */
  effort?: Effort;
  /** The upper bound of each replica's adaptive concurrency limit. */
  concurrency: number;
  /** The minimum request timeout, which is also the watchdog's polling interval. */
  minTimeoutMs?: number;
  signal?: AbortSignal;
}

/** A server can restart with another context size between two calls, without any call failing. */
const SERVER_INFO_TTL_MS = 10_000;
/** The approximate cost of a prompt token relative to an output token. */
const PROMPT_TOKEN_WEIGHT = 0.05;
const CALL_OVERHEAD_TOKENS = 10;

/** One server URL, with its request queue and concurrency limit. It throws SDK errors, which can contain essay text. */
export class Replica {
  readonly url: string;
  readonly api: ServerApi;
  readonly queue: PQueue;
  readonly promptCounter: PromptCounter;
  /** Shared by the replicas of one model. */
  readonly allowance: ReasoningAllowance;
  /** The number of other workers' calls in flight on this replica. */
  externalInFlightCount = 0;
  readonly #settings: ReplicaSettings;
  readonly #limit: AdaptiveLimit;
  /** An exponential moving average of latency per token. */
  #msPerToken?: number;
  #dialect?: Promise<Dialect>;
  #serverInfo?: Promise<ServerInfo>;
  #serverInfoExpiresAt = 0;

  constructor(url: string, settings: ReplicaSettings, allowance: ReasoningAllowance) {
    this.url = url;
    this.allowance = allowance;
    this.#settings = settings;
    this.#limit = new AdaptiveLimit(settings.concurrency);
    this.queue = new PQueue({ concurrency: this.#limit.value });
    this.api = new ServerApi(url, settings);
    this.promptCounter = new PromptCounter(this.api);
  }

  getServerInfo(model: string): Promise<ServerInfo> {
    if (this.#serverInfo && Date.now() < this.#serverInfoExpiresAt) return this.#serverInfo;
    this.#serverInfoExpiresAt = Infinity;
    this.#serverInfo = Promise.resolve(this.#serverInfo).then(async (previous) => {
      const info = await fetchServerInfo(this.api, model, previous);
      this.#serverInfoExpiresAt = Math.min(this.#serverInfoExpiresAt, Date.now() + SERVER_INFO_TTL_MS);
      return info;
    });
    return this.#serverInfo;
  }

  /** Detects the dialect on first use. Only a successful detection is cached. */
  getDialect(model: string): Promise<Dialect> {
    this.#dialect ??= this.#detectDialect(model).catch((error: unknown) => {
      this.invalidateDetection();
      throw error;
    });
    return this.#dialect;
  }

  /** Discards the cached dialect and server info, because a failed server may restart with other settings. */
  invalidateDetection(): void {
    this.#dialect = undefined;
    this.#serverInfoExpiresAt = 0;
  }

  async buildProbe(model: string): Promise<ChatRequest> {
    const { isReasoningModel } = await this.getDialect(model);
    const maxTokens = Math.max(this.allowance.getAllowance(probePrompt.stage, isReasoningModel), REASONING_TOKENS.low);
    return buildProbeRequest(model, maxTokens, (await this.getServerInfo(model)).contextTokens);
  }

  /** Posts `request` and adjusts the queue's concurrency from its latency. Must be called from a `queue` task. */
  async postAndRecordLatency(request: ChatRequest, extraBody?: object): Promise<Completion> {
    const [startedAt, inFlightCount] = [performance.now(), this.queue.pending];
    try {
      const completion = await this.post(request, extraBody);
      const { prompt_tokens = 0, completion_tokens = 0, prompt_tokens_details } = completion.usage ?? {};
      const uncachedTokenCount = prompt_tokens - (prompt_tokens_details?.cached_tokens ?? 0);
      const workTokens = CALL_OVERHEAD_TOKENS + completion_tokens + uncachedTokenCount * PROMPT_TOKEN_WEIGHT;
      const endedAt = performance.now();
      const msPerToken = (endedAt - startedAt) / workTokens;
      this.#msPerToken = 0.9 * (this.#msPerToken ?? msPerToken) + 0.1 * msPerToken;
      this.#limit.recordTiming({
        startedAt,
        endedAt,
        workTokens,
        inFlightCount,
        externalInFlightCount: this.externalInFlightCount,
      });
      return completion;
    } catch (error) {
      if (isOverloadError(error)) this.#limit.backOff({ startedAt, endedAt: performance.now() });
      throw error;
    } finally {
      this.queue.concurrency = this.#limit.value;
    }
  }

  async post(request: ChatRequest, extraBody?: object): Promise<Completion> {
    const body = buildRequestBody(request, await this.getDialect(request.model));
    return this.#postWithWatchdog({ ...body, ...extraBody }, request.max_tokens);
  }

  async #detectDialect(model: string): Promise<Dialect> {
    const send = (body: object): Promise<Completion> => this.#postWithWatchdog(body, REASONING_TOKENS.low);
    const info = await this.getServerInfo(model);
    const dialect = await detectDialect(send, model, info, this.#settings.effort);
    // The probe made Ollama load the model, so it now reports the context size.
    if (info.type === "ollama") this.#serverInfoExpiresAt = 0;
    return dialect;
  }

  async #postWithWatchdog(body: object, maxTokens: number): Promise<Completion> {
    using watchdog = this.#startWatchdog(maxTokens);
    return await this.api.postChat(body, watchdog.signal);
  }

  /** Returns a signal that aborts after four times the expected duration of a reply of `workTokens`. */
  #startWatchdog(workTokens: number): Disposable & { signal: AbortSignal } {
    const controller = new AbortController();
    const startedAt = performance.now();
    let msPerToken = this.#msPerToken;
    const timer = setInterval(() => {
      const elapsedMs = performance.now() - startedAt;
      msPerToken ??= this.#msPerToken;
      if (msPerToken === undefined || elapsedMs < 4 * msPerToken * workTokens) return;
      controller.abort();
      // Double the timeout of later calls, in case the server has slowed down rather than hung.
      this.#msPerToken = Math.max(this.#msPerToken ?? 0, 2 * msPerToken);
    }, this.#settings.minTimeoutMs ?? 10_000);
    return { signal: controller.signal, [Symbol.dispose]: () => clearInterval(timer) };
  }
}
