// Ollama drops part of an oversized prompt without an error. Depending on its version, it keeps as many tokens as the
// context window holds, or half as many.
import type { Replica } from "./replica.ts";
import type { ChatRequest, Completion } from "./server-api.ts";
import type { ServerInfo } from "./server-info.ts";

/** The tolerance, in tokens, when a count is compared with a context size. */
export const BOUNDARY_TOLERANCE = 8;
const MIN_TRUNCATED_TOKENS = 1000;
const PADDING = " 1 2 3 4 5 6 7 8";

const isNear = (tokenCount: number, boundary: number): boolean => Math.abs(tokenCount - boundary) <= BOUNDARY_TOLERANCE;

function isSuspect(promptTokens: number, estimatedTokens: number, contextTokens: number | undefined): boolean {
  if (contextTokens && isNear(promptTokens, contextTokens / 2)) return true;
  if (promptTokens < MIN_TRUNCATED_TOKENS) return false;
  const isUsualContextSize = !contextTokens && isNear(promptTokens, 2 ** Math.round(Math.log2(promptTokens)));
  return promptTokens < estimatedTokens * (isUsualContextSize ? 0.9 : 0.6);
}

/** Returns whether the server dropped part of the prompt of `request`, before or during generation. */
export async function isPromptTruncated(
  replica: Replica,
  request: ChatRequest,
  { usage }: Completion,
  { type, contextTokens }: ServerInfo,
): Promise<boolean> {
  if (!usage || type === "vllm" || type === "llamacpp") return false;
  if (usage.prompt_tokens + usage.completion_tokens > (contextTokens ?? Infinity)) return true;
  if (!isSuspect(usage.prompt_tokens, replica.promptCounter.estimate(request), contextTokens)) return false;
  // An intact prompt can have any length. Only a truncated one has the same token count after text is added to it.
  const messages = request.messages.map((message, index) =>
    index === request.messages.length - 1 ? { ...message, content: message.content + PADDING } : message,
  );
  const padded = await replica.post({ ...request, messages, max_tokens: 1 });
  return (padded.usage?.prompt_tokens ?? Infinity) <= usage.prompt_tokens;
}
