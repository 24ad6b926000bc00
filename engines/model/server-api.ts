import { randomInt } from "node:crypto";
import OpenAI, { type ClientOptions } from "openai";
import { Agent, fetch } from "undici";
import { z } from "zod";

/** A chat request in the form that every OpenAI-compatible server accepts. */
export interface ChatRequest {
  model: string;
  messages: { role: "system" | "user"; content: string }[];
  temperature: number;
  max_tokens: number;
  response_format: {
    type: "json_schema";
    json_schema: { name: string; strict: true; schema: Record<string, unknown> };
  };
}

const completionSchema = z.object({
  choices: z.array(
    z.object({
      finish_reason: z.string().nullish(),
      message: z.object({
        content: z.string().nullish(),
        /** vLLM and Ollama return the reasoning in `reasoning`, and llama-server in `reasoning_content`. */
        reasoning: z.string().nullish().catch(null),
        reasoning_content: z.string().nullish().catch(null),
      }),
    }),
  ),
  usage: z
    .object({
      prompt_tokens: z.int(),
      completion_tokens: z.int(),
      prompt_tokens_details: z.object({ cached_tokens: z.int().nullish() }).nullish(),
      completion_tokens_details: z.object({ reasoning_tokens: z.int().nullish() }).nullish(),
    })
    .nullish(),
});
export type Completion = z.infer<typeof completionSchema> & { seed: number };

const modelListSchema = z.object({
  data: z.array(
    z.object({
      id: z.string(),
      owned_by: z.string().nullish(),
      /** The repository or path that vLLM loaded, which `--served-model-name` does not change. */
      root: z.string().nullish(),
      max_model_len: z.int().nullish(),
      meta: z.object({ n_ctx: z.int().nullish() }).nullish(),
    }),
  ),
});
export type ListedModel = z.infer<typeof modelListSchema>["data"][number];

const loadedModelsSchema = z.object({
  models: z.array(z.object({ name: z.string(), context_length: z.int().nullish() })),
});
const tokensSchema = z.object({ tokens: z.array(z.unknown()) });
const embeddingsSchema = z.object({
  data: z.array(z.object({ index: z.int(), embedding: z.array(z.number()) })).min(1),
  usage: z.object({ prompt_tokens: z.int() }).nullish(),
});
export type Embeddings = z.infer<typeof embeddingsSchema>;

const EMBED_TIMEOUT_MS = 60_000;
const MAX_TIMEOUT_MS = 20 * 60_000;
const METADATA_TIMEOUT_MS = 10_000;

/** The HTTP routes of one server URL. Its methods throw SDK errors, which can contain essay text. */
export class ServerApi {
  readonly #url: string;
  readonly #signal?: AbortSignal;
  readonly #client: OpenAI;

  constructor(url: string, { apiKey, signal }: { apiKey?: string; signal?: AbortSignal }) {
    this.#url = url;
    this.#signal = signal;
    // Node's built-in fetch times out after 300 s, regardless of the SDK's timeout.
    const dispatcher = new Agent({ headersTimeout: MAX_TIMEOUT_MS, bodyTimeout: MAX_TIMEOUT_MS });
    this.#client = new OpenAI({
      ...({ fetch, fetchOptions: { dispatcher, redirect: "manual" } } as unknown as ClientOptions),
      baseURL: url,
      apiKey: apiKey ?? "none",
      maxRetries: 0,
      timeout: MAX_TIMEOUT_MS,
    });
  }

  async listModels(): Promise<ListedModel[]> {
    return modelListSchema.parse(await this.#client.get("/models", this.#buildOptions(METADATA_TIMEOUT_MS))).data;
  }

  /** Lists the models that Ollama has in memory. Other servers do not have this route. */
  async listLoadedModels(): Promise<z.infer<typeof loadedModelsSchema>["models"]> {
    const reply = await this.#client.get(this.#resolveRootUrl("api/ps"), this.#buildOptions(METADATA_TIMEOUT_MS));
    return loadedModelsSchema.parse(reply).models;
  }

  /** Calls the `/tokenize` route of vLLM or llama-server. */
  async countTokens(body: { model: string; prompt: string } | { content: string }): Promise<number> {
    const options = { ...this.#buildOptions(METADATA_TIMEOUT_MS), body };
    return tokensSchema.parse(await this.#client.post(this.#resolveRootUrl("tokenize"), options)).tokens.length;
  }

  async embed(model: string, input: string[]): Promise<Embeddings> {
    const body = { model, input, encoding_format: "float" as const };
    return embeddingsSchema.parse(await this.#client.embeddings.create(body, this.#buildOptions(EMBED_TIMEOUT_MS)));
  }

  async postChat(body: object, signal: AbortSignal): Promise<Completion> {
    // Some HTTP 500 errors depend on the sampled output, so each request has a new seed.
    const seed = randomInt(2 ** 31);
    const options = { ...this.#buildOptions(MAX_TIMEOUT_MS, signal), body: { ...body, seed } };
    return { ...completionSchema.parse(await this.#client.post("/chat/completions", options)), seed };
  }

  /** The SDK leaves a listener on the signal that it is given, so each request gets a dependent signal. */
  #buildOptions(timeout: number, signal?: AbortSignal): { timeout: number; signal: AbortSignal } {
    return { timeout, signal: AbortSignal.any([this.#signal, signal].filter((source) => source !== undefined)) };
  }

  /** Returns the URL of `path` beside `/v1`. */
  #resolveRootUrl(path: string): string {
    return new URL(path, this.#url.replace(/\/+$/, "")).href;
  }
}
