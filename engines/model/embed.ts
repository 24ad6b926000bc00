import { hash } from "node:crypto";
import { classifyServerError, type ModelProblem, ModelServerError } from "./errors.ts";
import type { CallSession } from "./journalled-caller.ts";
import type { ModelServer } from "./server.ts";
import type { Embeddings } from "./server-api.ts";
import { withModelSpan } from "./trace.ts";

/** Returns the embedding of each text, or undefined if the request fails. */
export type Embedder = (texts: string[]) => Promise<Map<string, number[]> | undefined>;

/**
 * The embedder journals only the number of texts, because some of them belong to other applicants. Embeddings only
 * refine a ranking, so a failure is passed to `onFailure` and does not stop the analysis.
 */
export function createEmbedder(
  server: ModelServer,
  revision: string,
  { journal, signal }: CallSession,
  onFailure: (problem: ModelProblem) => void,
): Embedder {
  return async (texts) => {
    const input = [...new Set(texts)];
    signal?.throwIfAborted();
    let model = server.settings.model ?? "";
    let reply: Embeddings | undefined;
    try {
      model = await server.resolveModelName();
      reply = await withModelSpan("embeddings", model, {}, async (span) => {
        const response = await server.embed(model, input);
        span?.setAttributes({ "gen_ai.usage.input_tokens": response.usage?.prompt_tokens });
        return response;
      });
    } catch (error) {
      server.settings.signal?.throwIfAborted();
      onFailure(error instanceof ModelServerError ? error.problem : classifyServerError(error));
    }
    await journal.append({
      key: hash("sha256", JSON.stringify([revision, model, input])),
      revision,
      stage: "embed",
      attempt: 1,
      sample: 0,
      promptVersion: "",
      model,
      settings: { temperature: 0, maxTokens: 0, effort: "", seed: 0 },
      input: { answers: [], task: `${input.length} texts`, parts: {} },
      outcome: reply ? "complete" : "outage",
      reply: "",
      promptTokens: reply?.usage?.prompt_tokens ?? 0,
      cachedTokens: null,
      outputTokens: 0,
    });
    return reply && new Map(reply.data.map(({ index, embedding }) => [input[index] ?? "", embedding]));
  };
}
