import type { ChatRequest, ServerApi } from "./server-api.ts";
import type { ServerInfo } from "./server-info.ts";
import { countNonAscii, estimateTokens, joinMessages } from "./tokens.ts";

/** An allowance for the chat template. Harmony's is about 75 tokens. */
const TEMPLATE_TOKENS = 100;
/** In a shorter prompt, the template's unknown size would distort the correction. */
const MIN_CALIBRATION_TOKENS = 400;
const SMOOTHING = 0.2;

const isMostlyAscii = (text: string): boolean => countNonAscii(text) < text.length / 5;

/** Counts the prompt tokens of a request before it is sent. */
export class PromptCounter {
  readonly #api: ServerApi;
  /** The ratio of reported to estimated tokens, keyed by `isMostlyAscii`, because tokenizers differ most in Korean. */
  readonly #corrections = new Map<boolean, number>();

  constructor(api: ServerApi) {
    this.#api = api;
  }

  estimate(request: ChatRequest): number {
    const text = joinMessages(request);
    return Math.ceil((estimateTokens(text) + TEMPLATE_TOKENS) * (this.#corrections.get(isMostlyAscii(text)) ?? 1));
  }

  /** Uses the server's tokenizer if it has one and `request` may not fit in the context window. Otherwise estimates. */
  async count(request: ChatRequest, { type, contextTokens = Infinity }: ServerInfo): Promise<number> {
    const estimate = this.estimate(request);
    const hasTokenizer = type === "vllm" || type === "llamacpp";
    const text = joinMessages(request);
    // A token has at least one byte.
    const maxPromptTokens = Buffer.byteLength(text) + TEMPLATE_TOKENS;
    if (!hasTokenizer || maxPromptTokens + request.max_tokens <= contextTokens)
      return Math.min(estimate, maxPromptTokens);
    return this.#api.countTokens(type === "vllm" ? { model: request.model, prompt: text } : { content: text }).then(
      (tokenCount) => tokenCount + TEMPLATE_TOKENS,
      () => estimate,
    );
  }

  /** Records the `prompt_tokens` of a request that was not truncated. */
  record(request: ChatRequest, promptTokens: number): void {
    if (promptTokens < MIN_CALIBRATION_TOKENS) return;
    const text = joinMessages(request);
    const [key, ratio] = [isMostlyAscii(text), promptTokens / (estimateTokens(text) + TEMPLATE_TOKENS)];
    this.#corrections.set(key, (1 - SMOOTHING) * (this.#corrections.get(key) ?? ratio) + SMOOTHING * ratio);
  }
}
