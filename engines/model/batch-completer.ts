import type { z } from "zod";
import type { Essay, Sentence } from "#engines/essay/essay";
import { type Prompt, type RenderedPrompt, renderBatchTask } from "#prompts/prompt";
import { repairPrompt } from "#prompts/repair";
import type { CallRequest } from "./call-request.ts";
import { toColumnLabel } from "./column-label.ts";
import type { Call } from "./journal.ts";
import {
  type CallSession,
  createJournalledCaller,
  type JournalledCaller,
  type ModelClient,
} from "./journalled-caller.ts";
import { extractJsonObject, isTokenSubsetOfOriginal } from "./parse-reply.ts";
import { MAX_REASONING_TOKENS, raiseAllowance } from "./reasoning-allowance.ts";
import { buildReplySchema, type KeyedSchema, parseItems } from "./reply-schema.ts";
import type { ModelServer } from "./server.ts";
import { MIN_RESAMPLE_TEMPERATURE } from "./temperatures.ts";
import type { TokenBudget } from "./token-budget.ts";
import { waitForAll } from "./wait-for-all.ts";

export interface Model<S extends ModelClient = ModelServer> {
  server: S;
  itemsPerCall: number;
  /** The maximum number of output tokens per applicant. */
  tokenBudget: number;
  /** The server for screening criteria, if they use a different model. */
  criteria?: S;
  /** The server of the embedding model, if one is configured. */
  embedding?: S;
  /** Replacement prompts by prompt name. Only experiments set this. */
  promptOverrides?: Record<string, Prompt>;
}

export interface BatchItem<T> {
  /** The item's key in the reply. The default is a letter, which cannot be confused with a sentence number. */
  key?: string;
  /** The id of the result part that the item belongs to. */
  part?: string;
  line: string;
  schema: z.ZodType<T>;
  /** The output token allowance for the item's value. */
  maxReplyTokens: number;
  /** The index of the answer that the item refers to. In a batch of one, only that answer is sent. */
  answer?: number;
}

export interface BatchTask {
  prompt: RenderedPrompt;
  /** The temperature for a non-reasoning model, unless one is configured. */
  temperature: number;
  attempt: number;
  withoutEssay?: boolean;
  /** If set, only these sentences are sent. */
  visibleSentences?: Set<Sentence>;
  /** Sends one item per call, regardless of `itemsPerCall`. */
  unbatched?: boolean;
  /** Multiplies `itemsPerCall`, for tasks whose items are small. */
  batchSizeMultiplier?: number;
  /** Maps `<reference>` placeholders to text that is sent to the model but must not be journalled. */
  byReference?: Record<string, string>;
}

export interface Provenance {
  model: string;
  promptVersion: string;
}

export type FailureReason = "no-model" | "blank" | "budget" | "too-long" | "failed";
export type ItemResult<T> =
  { value: T; provenance: Provenance; failureReason?: undefined } | { failureReason: FailureReason };

/** Sends `items` to the model in batches, and returns one result per item, in order. */
export type BatchCompleter = <T>(task: BatchTask, items: BatchItem<T>[]) => Promise<ItemResult<T>[]>;

const MAX_INVALID_SAMPLES = 3;

/** Completers for the same applicant share one `budget`. Without `model`, every item fails with "no-model". */
export async function createBatchCompleter(
  model: Model<ModelClient> | undefined,
  essay: Essay,
  session: CallSession,
  budget: TokenBudget = { remainingTokens: model?.tokenBudget ?? 0 },
): Promise<BatchCompleter> {
  if (!model) return async (_task, items) => items.map(() => ({ failureReason: "no-model" }));
  const { server, promptOverrides, itemsPerCall } = model;
  const callModel = await createJournalledCaller(server, essay, session, budget);
  const nonEmptyAnswers = essay.answers.filter((answer) => answer.sentences.length);

  async function completeBatch<T>(task: BatchTask, items: BatchItem<T>[]): Promise<ItemResult<T>[]> {
    const failAll = (failureReason: FailureReason): ItemResult<T>[] => items.map(() => ({ failureReason }));
    if (!nonEmptyAnswers.length && !task.withoutEssay) return failAll("blank");
    const keyedItems = items.map((item, index) => ({ ...item, key: item.key ?? toColumnLabel(index) }));
    const soleAnswerIndex = items.length === 1 ? items[0]?.answer : undefined;
    const prompt = promptOverrides?.[task.prompt.stage]?.renderTask(task.prompt.slots) ?? task.prompt;
    const request = {
      prompt,
      answers: task.withoutEssay
        ? []
        : nonEmptyAnswers
            .map((answer) => ({
              ...answer,
              sentences: answer.sentences.filter(
                (sentence) =>
                  (soleAnswerIndex ?? answer.index) === answer.index && (task.visibleSentences?.has(sentence) ?? true),
              ),
            }))
            .filter(({ sentences }) => sentences.length),
      task: renderBatchTask(prompt.text, keyedItems),
      parts: Object.fromEntries(keyedItems.flatMap(({ key, part }) => (part ? [[key, part]] : []))),
      schema: buildReplySchema(keyedItems),
      maxReplyTokens: items.reduce((sum, item) => sum + item.maxReplyTokens, 0),
      attempt: task.attempt,
      byReference: task.byReference,
    };

    let [hasOverflowed, minReasoningTokens, invalidSampleCount] = [false, 0, 0];
    // Invalid samples from the journal do not count toward the limit, so a re-run draws new ones.
    for (let sample = 0, newInvalidSampleCount = 0; newInvalidSampleCount < MAX_INVALID_SAMPLES; sample++) {
      const temperature = sample ? Math.max(task.temperature, MIN_RESAMPLE_TEMPERATURE) : task.temperature;
      const sampleRequest = { ...request, sample, temperature, minReasoningTokens };
      const callResult = await callModel(sampleRequest);
      if (callResult === "budget" && !hasOverflowed && invalidSampleCount < MAX_INVALID_SAMPLES)
        return failAll("budget");
      if (typeof callResult === "string") break;
      const { call, isJournalHit } = callResult;
      hasOverflowed = call.outcome === "too-long";
      if (call.limitedBy === "reasoning" && call.settings.maxTokens < MAX_REASONING_TOKENS) {
        minReasoningTokens = raiseAllowance(call.settings.maxTokens);
        continue;
      }
      if ((call.outcome === "cut-off" || hasOverflowed) && call.limitedBy !== "essay" && items.length > 1)
        return completeInBatches(task, items, Math.ceil(items.length / 2));
      // Retry a journalled overflow, because the server's context window may have been increased since.
      if (hasOverflowed && !isJournalHit) break;
      const values = await parseOrRepairReply(call, keyedItems, sampleRequest, callModel);
      if (values) {
        const provenance = { model: call.model, promptVersion: call.promptVersion };
        return keyedItems.map((item) => ({ value: values[item.key] as T, provenance }));
      }
      if (call.outcome === "outage") continue;
      invalidSampleCount++;
      if (!isJournalHit) newInvalidSampleCount++;
    }
    if (!hasOverflowed) return failAll("failed");
    return items.length > 1 && request.answers.length > 1 ? completeByAnswer(task, items) : failAll("too-long");
  }

  /** Sends each item that refers to one answer with only that answer. The stage decides how to redo the other items. */
  async function completeByAnswer<T>(task: BatchTask, items: BatchItem<T>[]): Promise<ItemResult<T>[]> {
    const answerItems = items.filter(({ answer }) => answer !== undefined);
    const results = await completeInBatches(task, answerItems, 1);
    return items.map((item) => results[answerItems.indexOf(item)] ?? { failureReason: "too-long" });
  }

  async function completeInBatches<T>(
    task: BatchTask,
    items: BatchItem<T>[],
    batchSize: number,
  ): Promise<ItemResult<T>[]> {
    const batches: BatchItem<T>[][] = [];
    for (let start = 0; start < items.length; start += batchSize) batches.push(items.slice(start, start + batchSize));
    return (await waitForAll(batches.map((batch) => completeBatch(task, batch)))).flat();
  }

  return (task, items) =>
    completeInBatches(task, items, task.unbatched ? 1 : itemsPerCall * (task.batchSizeMultiplier ?? 1));
}

/**
 * Parses the reply with local repairs, then with one repair call. Returns undefined if both fail, or if the reply is
 * not complete.
 */
async function parseOrRepairReply<T>(
  call: Call,
  items: KeyedSchema<T>[],
  request: CallRequest,
  callModel: JournalledCaller,
): Promise<Record<string, T> | undefined> {
  if (call.outcome !== "complete") return undefined;
  const values = parseItems(call.reply, items);
  if (values) return values;
  const instructions = repairPrompt.renderTask({ schema: JSON.stringify(request.schema) });
  const task = `${instructions.text}\n\n${repairPrompt.renderItem({ reply: extractJsonObject(call.reply) })}`;
  const repair = await callModel({ ...request, prompt: repairPrompt, answers: [], task, temperature: 0 });
  const repairedValues =
    typeof repair !== "string" && repair.call.outcome === "complete" ? parseItems(repair.call.reply, items) : undefined;
  return repairedValues && isTokenSubsetOfOriginal(repairedValues, call.reply) ? repairedValues : undefined;
}
