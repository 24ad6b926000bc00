import type { ServerApi } from "./server-api.ts";

export interface ServerInfo {
  type: "vllm" | "llamacpp" | "ollama" | "other";
  /** The size of one request's context window. Undefined if the server does not report it. */
  contextTokens?: number;
  isGptOss: boolean;
}

/**
 * Reads the server's type and context size. Never throws, because a gateway may serve only the chat route: a value
 * that cannot be read is taken from `previous`.
 */
export async function fetchServerInfo(api: ServerApi, model: string, previous?: ServerInfo): Promise<ServerInfo> {
  const listedModels = await api.listModels().catch(() => undefined);
  if (!listedModels && previous) return previous;
  // llama-server accepts any model name.
  const listed = listedModels?.find(({ id }) => id === model) ?? listedModels?.[0];
  const isGptOss = [model, listedModels?.length === 1 || listed?.id === model ? listed?.root : ""].some((name) =>
    /gpt[-_]?oss/i.test(name ?? ""),
  );
  const contextTokens = (listed?.max_model_len ?? listed?.meta?.n_ctx) || undefined;
  if (listed?.owned_by === "vllm" || listed?.owned_by === "llamacpp")
    return { type: listed.owned_by, contextTokens, isGptOss };

  // Ollama reports the context size only while the model is loaded.
  const loadedModels = listedModels && (await api.listLoadedModels().catch(() => undefined));
  if (!loadedModels && previous?.type !== "ollama") return { type: "other", contextTokens, isGptOss };
  const loaded = loadedModels?.find(({ name }) => name === model || name === `${model}:latest`);
  return { type: "ollama", contextTokens: loaded?.context_length || previous?.contextTokens, isGptOss };
}
