// The documented behaviour of vLLM, llama-server and Ollama, for the scripted server.
import type { ReplyOverride, ScriptedCall } from "./scripted-model.ts";

export interface Emulation {
  server: "vllm" | "llamacpp" | "ollama";
  contextTokens: number;
  /** The reasoning tokens of each call. If unset, the model cannot reason. */
  reasoningTokens?: number | ((call: ScriptedCall) => number);
  /** Emulates a vLLM server with the `guidance` backend. */
  rejectsStructuralTag?: boolean;
  /** The number of tokens to which Ollama truncates an oversized prompt. The default is that of recent versions. */
  truncatedTokens?: number;
}

const BYTES_PER_TOKEN = 4;
const PROBE_REASONING_TOKENS = 20;

export const countEmulatedTokens = (text: string): number => Math.ceil(Buffer.byteLength(text) / BYTES_PER_TOKEN);

export const countPromptTokens = ({ body }: ScriptedCall): number =>
  countEmulatedTokens(body.messages.map(({ content }) => content).join("\n"));

export const buildModelListing = ({ server, contextTokens }: Emulation): object =>
  ({
    vllm: { owned_by: "vllm", max_model_len: contextTokens },
    llamacpp: { owned_by: "llamacpp", meta: { n_ctx: contextTokens } },
    ollama: { owned_by: "library" },
  })[server];

function findRejection(emulation: Emulation, call: ScriptedCall): string | undefined {
  const { server, contextTokens, reasoningTokens, rejectsStructuralTag } = emulation;
  const { reasoning_effort: effort, response_format: format } = call.body;
  if (format.type === "structural_tag" && (server !== "vllm" || rejectsStructuralTag))
    return "Invalid grammar specification";
  if (server === "vllm" && reasoningTokens && effort === "none") return "Harmony does not support this effort";
  if (server === "ollama")
    return !reasoningTokens && effort && effort !== "none" ? '"scripted" does not support thinking' : undefined;
  if (countPromptTokens(call) < contextTokens) return undefined;
  return server === "vllm" ? `This model's maximum context length is ${contextTokens}` : "exceed_context_size_error";
}

/** Returns what the emulated server replies if its model reasons and then writes `content`. */
export function emulateReply(emulation: Emulation, call: ScriptedCall, content: string): ReplyOverride {
  const error = findRejection(emulation, call);
  if (error) return { status: 400, error };
  const { server, contextTokens, reasoningTokens = 0, truncatedTokens = contextTokens / 2 + 2 } = emulation;
  const promptTokens = countPromptTokens(call) > contextTokens ? truncatedTokens : countPromptTokens(call);
  // Ollama drops the start of the prompt when the context is full. The others stop.
  const maxTokens = Math.min(call.body.max_tokens, server === "ollama" ? Infinity : contextTokens - promptTokens);
  const requiredTokens = typeof reasoningTokens === "function" ? reasoningTokens(call) : reasoningTokens;
  const usedTokens = Math.min(requiredTokens, maxTokens, call.stage === "probe" ? PROBE_REASONING_TOKENS : Infinity);
  const isCutOff = usedTokens + countEmulatedTokens(content) > maxTokens;
  const reasoning = "think".repeat(usedTokens) || undefined;
  return {
    content: isCutOff ? content.slice(0, maxTokens - usedTokens) || null : content,
    finish: isCutOff ? "length" : "stop",
    promptTokens,
    outputTokens: Math.min(usedTokens + countEmulatedTokens(content), maxTokens),
    messageFields: server === "llamacpp" ? { reasoning_content: reasoning } : { reasoning },
    ...(server === "vllm" && { reasoningTokens: usedTokens }),
  };
}
