import { hash } from "node:crypto";
import type { Answer, Essay } from "#engines/essay/essay";
import { renderApplication } from "#prompts/application";
import type { Prompt } from "#prompts/prompt";
import { type Effort, REASONING_TOKENS } from "./efforts.ts";
import type { Call } from "./journal.ts";
import type { CompletionRequest } from "./send-request.ts";

export interface CallRequest {
  prompt: Pick<Prompt, "stage" | "version">;
  /** The answers to include in the prompt. */
  answers: Answer[];
  task: string;
  parts: Record<string, string>;
  byReference?: Record<string, string>;
  schema: Record<string, unknown>;
  /** The temperature for a non-reasoning model, unless one is configured. */
  temperature: number;
  /** The output token allowance of the first sample's reply, without reasoning. Later samples get twice as many. */
  maxReplyTokens: number;
  minReasoningTokens: number;
  attempt: number;
  sample: number;
}

/**
 * Returns the journal key of a call. It covers the prompt and the operator's settings, but nothing that the client
 * learns or detects, so a resumed run finds its calls. Stored journals depend on the hashed values and their order.
 */
export function computeCallKey(
  revision: string,
  effort: Effort,
  { prompt, attempt, sample, maxReplyTokens }: CallRequest,
  { chat: { model, messages, temperature, response_format }, configuredTemperature }: CompletionRequest,
): string {
  const max_tokens = (REASONING_TOKENS[effort] + maxReplyTokens) * (sample ? 2 : 1);
  const nominalRequest = { model, messages, temperature, max_tokens, response_format };
  const fields = [revision, prompt.stage, attempt, sample, effort, nominalRequest];
  return hash(
    "sha256",
    JSON.stringify(configuredTemperature === undefined ? fields : [...fields, configuredTemperature]),
  );
}

export const renderUserMessage = ({ role }: Essay, answers: Answer[], task: string): string =>
  answers.length ? `${renderApplication(role, answers)}\n\n${task}` : task;

/** Reconstructs the user message of a journalled call. */
export function renderSentPrompt(essay: Essay, { answers, sentences, task }: Call["input"]): string {
  const visibleAnswers = essay.answers
    .filter(({ index }) => answers.includes(index))
    .map((answer) => ({
      ...answer,
      sentences: answer.sentences.filter(({ index }) => sentences?.includes(index) ?? true),
    }));
  return renderUserMessage(essay, visibleAnswers, task);
}

export function toEssayReference(visibleAnswers: Answer[], essay: Essay): Pick<Call["input"], "answers" | "sentences"> {
  const isWhole = visibleAnswers.every(
    ({ index, sentences }) => sentences.length === essay.answers[index]?.sentences.length,
  );
  const sentences = isWhole
    ? undefined
    : visibleAnswers.flatMap((answer) => answer.sentences.map(({ index }) => index));
  return { answers: visibleAnswers.map(({ index }) => index), sentences };
}
