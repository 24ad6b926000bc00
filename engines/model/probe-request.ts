import { probePrompt } from "#prompts/probe";
import type { Prompt } from "#prompts/prompt";
import type { ChatRequest } from "./server-api.ts";
import { REASONING_TEMPERATURE } from "./temperatures.ts";

/** Returns a minimal request that any healthy server can answer. It contains no applicant data. */
export const buildProbeRequest = (
  model: string,
  maxTokens: number,
  contextTokens = Infinity,
  prompt: Prompt = probePrompt,
): ChatRequest => ({
  model,
  messages: [{ role: "user", content: prompt.renderTask({}).text }],
  temperature: REASONING_TEMPERATURE,
  // Older vLLM versions reject a request whose prompt and `max_tokens` together exceed the context window.
  max_tokens: Math.min(maxTokens, Math.floor(contextTokens / 2)),
  response_format: {
    type: "json_schema",
    json_schema: {
      name: prompt.stage,
      strict: true,
      schema: {
        type: "object",
        properties: { ok: { type: "boolean" } },
        required: ["ok"],
        additionalProperties: false,
      },
    },
  },
});
