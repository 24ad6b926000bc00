import type { Model } from "#engines/model/batch-completer";
import { ModelServer, type ServerSettings } from "#engines/model/server";
import type { Settings } from "#lib/platform/settings/settings";

/**
 * Builds the model client from `settings`. Returns `undefined` without `LLM_BASE_URL`, so that no request can be sent.
 */
export function connectModel(
  settings: Settings,
  serverOptions: Pick<ServerSettings, "outageTimeoutMs" | "onOutage" | "signal" | "extraBody">,
): Model | undefined {
  if (!settings.LLM_BASE_URL.length) return undefined;
  const createServer = (baseUrls: string[], model?: string, options = serverOptions): ModelServer =>
    new ModelServer({
      baseUrls,
      model,
      apiKey: settings.LLM_API_KEY,
      effort: settings.LLM_REASONING_EFFORT,
      temperatures: settings.LLM_TEMPERATURE,
      concurrency: settings.LLM_CONCURRENCY,
      ...options,
    });
  const { LLM_BASE_URL: urls, LLM_CRITERIA_BASE_URL: criteriaUrls, LLM_CRITERIA_MODEL: criteriaModel } = settings;
  const { LLM_EMBEDDING_BASE_URL: embeddingUrls, LLM_EMBEDDING_MODEL: embeddingModel } = settings;
  // An analysis continues without embeddings, so it does not wait for their server.
  const embeddingOptions = { outageTimeoutMs: 0, signal: serverOptions.signal };
  return {
    server: createServer(urls, settings.LLM_MODEL),
    criteria:
      criteriaUrls.length || criteriaModel
        ? createServer(criteriaUrls.length ? criteriaUrls : urls, criteriaModel)
        : undefined,
    embedding:
      embeddingUrls.length || embeddingModel
        ? createServer(embeddingUrls.length ? embeddingUrls : urls, embeddingModel, embeddingOptions)
        : undefined,
    itemsPerCall: settings.LLM_ITEMS_PER_CALL,
    tokenBudget: settings.LLM_TOKEN_BUDGET,
  };
}

const CONCURRENCY_WITHOUT_MODEL = 16;

export const getApplicantConcurrency = (model: Model | undefined): number =>
  model?.server.applicantConcurrency ?? CONCURRENCY_WITHOUT_MODEL;
