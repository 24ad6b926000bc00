import type { ChatRequest, Completion } from "./server-api.ts";

// Measured with GPT-OSS's tokenizer on the Korean and English samples.
const TOKENS_PER_ASCII_CHARACTER = 0.22;
const TOKENS_PER_OTHER_CHARACTER = 0.74;
/** An upper bound on the tokens that delimit a reply, such as harmony's channel markers. */
const REPLY_MARKER_TOKENS = 16;

export const countNonAscii = (text: string): number => text.replace(/\p{ASCII}+/gu, "").length;

export function estimateTokens(text: string): number {
  const nonAsciiCount = countNonAscii(text);
  return Math.ceil(
    nonAsciiCount * TOKENS_PER_OTHER_CHARACTER + (text.length - nonAsciiCount) * TOKENS_PER_ASCII_CHARACTER,
  );
}

export const joinMessages = ({ messages }: Pick<ChatRequest, "messages">): string =>
  messages.map(({ content }) => content).join("\n");

/** Returns the reasoning token count that the server reports, or else an estimate from the reply's text. */
export function countReasoningTokens({ choices: [choice], usage }: Completion): number {
  const reportedCount = usage?.completion_tokens_details?.reasoning_tokens;
  if (reportedCount) return reportedCount;
  const content = choice?.message.content ?? "";
  const reasoningEstimate = estimateTokens(choice?.message.reasoning ?? choice?.message.reasoning_content ?? "");
  const outputTokens = usage?.completion_tokens ?? 0;
  if (reasoningEstimate)
    return Math.ceil((outputTokens * reasoningEstimate) / (reasoningEstimate + estimateTokens(content)));
  // A server may hide the reasoning. A token has at least one byte, so any further tokens were not part of `content`.
  return Math.max(outputTokens - Buffer.byteLength(content) - REPLY_MARKER_TOKENS, 0);
}
