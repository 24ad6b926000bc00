import { isContextOverflowError } from "./errors.ts";
import type { Call } from "./journal.ts";
import { classifyReply, sanitizeJsonValue } from "./parse-reply.ts";
import type { Replica } from "./replica.ts";
import type { ChatRequest, Completion } from "./server-api.ts";
import { REASONING_TEMPERATURE } from "./temperatures.ts";
import { countReasoningTokens } from "./tokens.ts";
import { BOUNDARY_TOLERANCE, isPromptTruncated } from "./truncation.ts";

/** A request whose `max_tokens` and temperature are not yet adapted to the model. */
export interface CompletionRequest {
  /** Its temperature applies to a non-reasoning model. */
  chat: Omit<ChatRequest, "max_tokens">;
  configuredTemperature?: number;
  maxReplyTokens: number;
  /** The part of the context window to reserve for the reply. */
  expectedReplyTokens: number;
  /** The bounds of the learned reasoning allowance. */
  minReasoningTokens: number;
  maxReasoningTokens: number;
}

export interface CompletionResponse extends Pick<Call, "reply" | "settings"> {
  outcome: Exclude<Call["outcome"], "outage">;
  /** Undefined if the request was not sent, or was rejected as too long. */
  completion?: Completion;
  /** True if the reply was cut off because reasoning used more than its allowance. */
  isReasoningCutOff?: boolean;
  /** Set if the request was not sent: the number of tokens by which it exceeds the context window. */
  excessTokens?: number;
}

/** Limits the reserve for reasoning, so that a high learned value cannot stop all requests from being sent. */
const MAX_REASONING_RESERVE = 0.25;
/** If the context size is unknown, a reply that stops early below this many total tokens is not attributed to it. */
const MIN_CONTEXT_TOKENS = 4000;

/** Fits `request` to the model and context window of `replica`, sends it, and classifies the reply. */
export async function sendRequest(
  replica: Replica,
  request: CompletionRequest,
  extraBody?: object,
): Promise<CompletionResponse> {
  const { chat, maxReplyTokens } = request;
  const { allowance, promptCounter } = replica;
  const stage = chat.response_format.json_schema.name;
  const dialect = await replica.getDialect(chat.model);
  const info = await replica.getServerInfo(chat.model);
  const { contextTokens = Infinity } = info;
  const isReasoningModel = dialect.isReasoningModel || allowance.hasSeenReasoning;

  const temperature = request.configuredTemperature ?? (isReasoningModel ? REASONING_TEMPERATURE : chat.temperature);
  const reasoningTokens = Math.max(allowance.getAllowance(stage, isReasoningModel), request.minReasoningTokens);
  const outputLimit = Math.min(reasoningTokens, request.maxReasoningTokens) + maxReplyTokens;
  const freeTokens = contextTokens - (await promptCounter.count({ ...chat, max_tokens: outputLimit }, info));
  const maxTokens = Math.max(Math.min(outputLimit, freeTokens), 0);
  const settings = { temperature, maxTokens, effort: dialect.effort ?? "none", seed: 0 };
  const reasoningReserve = isReasoningModel
    ? Math.min(allowance.getExpectedTokens(stage), contextTokens * MAX_REASONING_RESERVE)
    : 0;
  const excessTokens = reasoningReserve + request.expectedReplyTokens - freeTokens;
  if (excessTokens > 0) return { outcome: "too-long", reply: "", settings, excessTokens };

  const sizedRequest = { ...chat, temperature, max_tokens: maxTokens };
  const completion = await replica
    .postAndRecordLatency(sizedRequest, extraBody)
    .catch((error: unknown) => (isContextOverflowError(error) ? undefined : Promise.reject(error)));
  if (!completion) return { outcome: "too-long", reply: "", settings };
  const { choices, usage, seed } = completion;
  const reply = sanitizeJsonValue("", choices[0]?.message.content ?? "");
  const response = { completion, reply, settings: { ...settings, seed } };
  if (await isPromptTruncated(replica, sizedRequest, completion, info)) return { ...response, outcome: "too-long" };

  const usedReasoningTokens = countReasoningTokens(completion);
  if (usage) {
    promptCounter.record(sizedRequest, usage.prompt_tokens);
    allowance.record(stage, usedReasoningTokens);
  }
  const finishReason = choices[0]?.finish_reason;
  if (finishReason !== "length")
    return { ...response, outcome: finishReason === "stop" ? classifyReply(reply) : "empty" };
  // A reply that used its own allowance is too long or loops, so more room for reasoning would not help it.
  if (!usage || usage.completion_tokens - usedReasoningTokens >= maxReplyTokens)
    return { ...response, outcome: "cut-off" };
  const hasReachedLimit = usage.completion_tokens >= maxTokens;
  // vLLM lowers `max_tokens` to the remaining context without an error.
  const isContextFull = hasReachedLimit
    ? maxTokens < outputLimit
    : usage.prompt_tokens + usage.completion_tokens >= (info.contextTokens ?? MIN_CONTEXT_TOKENS) - BOUNDARY_TOLERANCE;
  return isContextFull
    ? { ...response, outcome: "too-long" }
    : { ...response, outcome: "cut-off", isReasoningCutOff: hasReachedLimit };
}
