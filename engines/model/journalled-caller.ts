import type { Attributes } from "@opentelemetry/api";
import type { Essay } from "#engines/essay/essay";
import { RULES } from "#prompts/prompt";
import { type CallRequest, computeCallKey, renderUserMessage, toEssayReference } from "./call-request.ts";
import { DEFAULT_EFFORT, REASONING_TOKENS } from "./efforts.ts";
import type { Call, Journal } from "./journal.ts";
import type { CompletionResult } from "./retries.ts";
import type { RequestContext } from "./routing.ts";
import type { CompletionRequest, CompletionResponse } from "./send-request.ts";
import type { ModelServer } from "./server.ts";
import { getConfiguredTemperature, MIN_RESAMPLE_TEMPERATURE } from "./temperatures.ts";
import { countBudgetTokens, type TokenBudget } from "./token-budget.ts";
import { estimateTokens } from "./tokens.ts";
import { markSpanFailed, withModelSpan } from "./trace.ts";

/**
 * Returns the journalled call for `request` if there is one. Otherwise sends the request and journals the reply, or
 * returns "budget" if the token budget is exhausted.
 */
export type JournalledCaller = (
  request: CallRequest,
) => Promise<{ call: Call; isJournalHit: boolean } | "failed" | "budget">;

/** The subset of `ModelServer` that the stages use. A replay substitutes an offline implementation. */
export interface ModelClient extends Pick<ModelServer, "resolveModelName" | "complete" | "isHealthy"> {
  settings: Pick<ModelServer["settings"], "effort" | "temperatures">;
}

export interface CallSession {
  journal: Journal;
  /** Gives the calls top priority, because a user is waiting for the result. */
  urgent?: boolean;
  signal?: AbortSignal;
  /** Called for each call that the analysis uses, including journal hits. */
  onCall?(call: Call): void;
}

/** A typical reply uses about this share of its `maxReplyTokens`. */
const EXPECTED_REPLY_SHARE = 0.5;
/** Halving a batch removes about this share of the tokens of its task and reply. */
const HALVING_SAVING = 1 / 3;

let sessionCount = 0;

export async function createJournalledCaller(
  server: ModelClient,
  essay: Essay,
  session: CallSession,
  budget: TokenBudget,
): Promise<JournalledCaller> {
  const { journal, urgent, signal, onCall } = session;
  // Older sessions have higher priority, so an applicant's calls run close together and hit the prefix cache.
  const requestContext: RequestContext = { priority: urgent ? 1 : -++sessionCount, signal };
  const { effort = DEFAULT_EFFORT, temperatures } = server.settings;
  const model = await server.resolveModelName();
  const journalledCalls = new Map((await journal.read()).map((call) => [call.key, call]));
  /** The length of the shortest essay text that overflowed on the server. No text of that length is sent again. */
  let overflowedEssayLength = Infinity;

  async function sendCall(
    request: CallRequest,
    completionRequest: CompletionRequest,
    key: string,
  ): Promise<Call | "failed"> {
    const { prompt, answers, task, parts, attempt, sample } = request;
    const essayText = renderUserMessage(essay, answers, "");
    const isKnownOverflow = essayText.length >= overflowedEssayLength;
    const response: CompletionResult = isKnownOverflow
      ? {
          outcome: "too-long",
          reply: "",
          settings: { temperature: request.temperature, maxTokens: 0, effort, seed: 0 },
        }
      : await sendTracedRequest(server, completionRequest, requestContext, {
          "gen_ai.prompt.name": prompt.stage,
          "mitjul.prompt.version": prompt.version,
          "mitjul.attempt": attempt,
          "mitjul.call.key": key,
        });
    if (response === "failed") return response;
    const { outcome, reply, settings, completion } = response;
    const usage = completion?.usage;
    const limitedBy = isKnownOverflow
      ? "essay"
      : findLimitingFactor(response, essayText, estimateTokens(task) + completionRequest.expectedReplyTokens);
    if (limitedBy === "essay" && response.excessTokens === undefined)
      overflowedEssayLength = Math.min(overflowedEssayLength, essayText.length);
    // A reply that reached `maxTokens` shows that the server is working.
    const mayBeOutage =
      (outcome === "empty" || outcome === "cut-off") && (usage?.completion_tokens ?? 0) < settings.maxTokens;
    const isOutage = mayBeOutage && requestContext.replica && !(await server.isHealthy(requestContext.replica, model));
    return {
      key,
      revision: essay.revision,
      stage: prompt.stage,
      attempt,
      sample,
      promptVersion: prompt.version,
      model,
      settings,
      input: { ...toEssayReference(answers, essay), task, parts },
      outcome: isOutage ? "outage" : outcome,
      limitedBy,
      reply,
      promptTokens: usage?.prompt_tokens ?? 0,
      cachedTokens: usage?.prompt_tokens_details?.cached_tokens ?? null,
      outputTokens: usage?.completion_tokens ?? 0,
      reasoningTokens: usage?.completion_tokens_details?.reasoning_tokens ?? null,
    };
  }

  function buildCompletionRequest(request: CallRequest): CompletionRequest {
    const { prompt, answers, task, byReference, schema, temperature, sample, maxReplyTokens } = request;
    const resolvedTask = task.replace(/<[^<>]+>/g, (reference) => byReference?.[reference] ?? reference);
    const configuredTemperature = getConfiguredTemperature(temperatures, prompt.stage);
    return {
      chat: {
        model,
        messages: [
          { role: "system", content: RULES },
          { role: "user", content: renderUserMessage(essay, answers, resolvedTask) },
        ],
        temperature,
        response_format: { type: "json_schema", json_schema: { name: prompt.stage, strict: true, schema } },
      },
      configuredTemperature:
        sample && configuredTemperature !== undefined
          ? Math.max(configuredTemperature, MIN_RESAMPLE_TEMPERATURE)
          : configuredTemperature,
      maxReplyTokens: sample ? 2 * maxReplyTokens : maxReplyTokens,
      expectedReplyTokens: Math.ceil(maxReplyTokens * EXPECTED_REPLY_SHARE),
      minReasoningTokens: request.minReasoningTokens,
      maxReasoningTokens: Math.max(budget.remainingTokens, REASONING_TOKENS[effort]),
    };
  }

  return async (request) => {
    const completionRequest = buildCompletionRequest(request);
    const key = computeCallKey(essay.revision, effort, request, completionRequest);
    const journalledCall = journalledCalls.get(key);
    // A journalled call is used even if the budget is exhausted, so the order of concurrent calls cannot discard it.
    if (!journalledCall && budget.remainingTokens <= 0) return "budget";
    const call = journalledCall ?? (await sendCall(request, completionRequest, key));
    if (call === "failed") return call;
    if (!journalledCall) await journal.append(call);
    // Unusable replies from the journal are not charged again, or a re-run could never get past them.
    if (!journalledCall || call.outcome === "complete") budget.remainingTokens -= countBudgetTokens(call);
    onCall?.(call);
    return { call, isJournalHit: journalledCall !== undefined };
  };
}

/** An overflow is attributed to the essay if it is the larger part of the request, unless half the batch would fit. */
function findLimitingFactor(
  { outcome, isReasoningCutOff, excessTokens = Infinity }: CompletionResponse,
  essayText: string,
  batchTokens: number,
): Call["limitedBy"] {
  if (isReasoningCutOff) return "reasoning";
  if (outcome !== "too-long" || excessTokens <= batchTokens * HALVING_SAVING) return null;
  return estimateTokens(essayText) > batchTokens ? "essay" : null;
}

function sendTracedRequest(
  server: ModelClient,
  request: CompletionRequest,
  requestContext: RequestContext,
  callAttributes: Attributes,
): Promise<CompletionResult> {
  const attributes = { ...callAttributes, "gen_ai.output.type": "json" };
  return withModelSpan("chat", request.chat.model, attributes, async (span) => {
    const response = await server.complete(request, requestContext);
    if (response === "failed") {
      markSpanFailed(span, response);
      return response;
    }
    const { completion, settings, outcome } = response;
    if (outcome === "too-long") markSpanFailed(span, outcome);
    span?.setAttributes({
      "gen_ai.request.temperature": settings.temperature,
      "gen_ai.request.max_tokens": settings.maxTokens,
      "gen_ai.request.seed": completion?.seed,
      "gen_ai.response.finish_reasons": completion?.choices.map((choice) => choice.finish_reason ?? "error"),
      "gen_ai.usage.input_tokens": completion?.usage?.prompt_tokens,
      "gen_ai.usage.cache_read.input_tokens": completion?.usage?.prompt_tokens_details?.cached_tokens ?? undefined,
      "gen_ai.usage.output_tokens": completion?.usage?.completion_tokens,
    });
    return response;
  });
}
