import { randomUUID } from "node:crypto";
import { z } from "zod";
import type { Dialect } from "./dialect.ts";
import type { Effort } from "./efforts.ts";
import { classifyServerError, isContextOverflowError, type ModelProblem } from "./errors.ts";
import { parseReply } from "./parse-reply.ts";
import type { Replica } from "./replica.ts";
import type { ModelServer } from "./server.ts";
import type { ChatRequest, Completion } from "./server-api.ts";

export type DiagnosticFinding =
  | ModelProblem
  | "connected"
  | "model-answers"
  | "schema-enforced"
  | "schema-ignored"
  | "context-enough"
  | "context-small"
  | "context-at-least"
  | "context-cut"
  | "cache-hits"
  | "cache-misses"
  | "cache-unreported"
  | "reasoning-on"
  | "reasoning-off"
  | "effort-required"
  | "effort-unsupported"
  | "whitespace-limited"
  | "whitespace-unlimited"
  | "embedding-works"
  | "embedding-unavailable";

export interface DiagnosticCheck {
  check: "connection" | "model" | "schema" | "context" | "cache" | "reasoning" | "whitespace" | "embedding";
  status: "ok" | "warn" | "fail";
  finding: DiagnosticFinding;
  value?: string | number;
}

export interface Diagnosis {
  url: string;
  /** The server type, which decides the command-line flags that a hint names. */
  server: "vllm" | "llamacpp" | "other";
  /** True if the model is GPT-OSS, which needs flags that stop vLLM from starting with most other models. */
  isGptOss: boolean;
  /** Ends at the first failure that prevents the remaining checks. */
  checks: DiagnosticCheck[];
}

/** Fits a long application, the task and the reply. */
const RECOMMENDED_CONTEXT_TOKENS = 16_384;
const LONG_PROMPT_WORDS = 6000;
const CACHED_WORDS = 600;

/** Checks each replica with synthetic prompts. No applicant data is sent. */
export function diagnoseServer(server: ModelServer): Promise<Diagnosis[]> {
  return Promise.all(
    server.replicas.map(async (replica) => {
      const diagnosis = createDiagnosis(replica.url);
      await runChecks(server, replica, diagnosis).catch((error: unknown) => {
        const order = ["connection", "model", "schema", "context", "cache"] as const;
        const check = order[diagnosis.checks.length] ?? "cache";
        diagnosis.checks.push({ check, status: "fail", finding: classifyServerError(error) });
      });
      return diagnosis;
    }),
  );
}

async function runChecks({ settings }: ModelServer, replica: Replica, diagnosis: Diagnosis): Promise<void> {
  const { checks } = diagnosis;
  const listedModels = await replica.api.listModels();
  checks.push({ check: "connection", status: "ok", finding: "connected" });
  diagnosis.server = z.enum(["vllm", "llamacpp", "other"]).catch("other").parse(listedModels[0]?.owned_by);

  const model = settings.model ?? listedModels[0]?.id;
  if (!model || (!settings.model && listedModels.length > 1))
    return void checks.push({ check: "model", status: "fail", finding: model ? "several-models" : "not-found" });
  const probe = await replica.buildProbe(model);
  const { contextTokens, isGptOss } = await replica.getServerInfo(model);
  diagnosis.isGptOss = isGptOss;
  const sendPrompt = (content: string, changes?: Partial<ChatRequest>): Promise<Completion> =>
    replica.post({ ...probe, messages: [{ role: "user", content }], ...changes });
  await replica.post(probe);
  checks.push({ check: "model", status: "ok", finding: "model-answers", value: model });

  // The word is only in the schema, so only a server that enforces the schema can return it.
  const secretSchema = z.object({ word: z.enum([randomUUID().slice(0, 8)]) });
  const json_schema = { ...probe.response_format.json_schema, schema: z.toJSONSchema(secretSchema) };
  const { choices } = await sendPrompt("Reply with a word.", { response_format: { type: "json_schema", json_schema } });
  checks.push(
    parseReply(choices[0]?.message.content ?? "", secretSchema)
      ? { check: "schema", status: "ok", finding: "schema-enforced" }
      : { check: "schema", status: "fail", finding: "schema-ignored" },
  );
  checks.push(await checkContext(contextTokens, sendPrompt));
  checks.push(await checkCache(sendPrompt));
  const dialect = await replica.getDialect(model);
  checks.push(checkReasoning(dialect, settings.effort));
  if (diagnosis.server === "vllm") checks.push(checkWhitespace(dialect));
}

/** Requests one embedding from each replica of `server`. */
export function diagnoseEmbeddings(server: ModelServer): Promise<Diagnosis[]> {
  const check = "embedding";
  return Promise.all(
    server.replicas.map(async ({ url, api }) => {
      const diagnosis = createDiagnosis(`${url.replace(/\/+$/, "")}/embeddings`);
      try {
        const { data } = await api.embed(await server.resolveModelName(), ["paper lamp"]);
        diagnosis.checks.push({ check, status: "ok", finding: "embedding-works", value: data[0]?.embedding.length });
      } catch (error) {
        const finding = classifyServerError(error) === "unauthorized" ? "unauthorized" : "embedding-unavailable";
        diagnosis.checks.push({ check, status: "fail", finding });
      }
      return diagnosis;
    }),
  );
}

function createDiagnosis(url: string): Diagnosis {
  // The URL's credentials are omitted.
  const { origin, pathname } = new URL(url);
  return { url: origin + pathname, server: "other", isGptOss: false, checks: [] };
}

function checkReasoning({ effort, isReasoningModel }: Dialect, configuredEffort?: Effort): DiagnosticCheck {
  const check = "reasoning";
  if (configuredEffort === "none" && isReasoningModel) return { check, status: "warn", finding: "effort-required" };
  if (configuredEffort && configuredEffort !== "none" && !(effort && isReasoningModel))
    return { check, status: "warn", finding: "effort-unsupported", value: configuredEffort };
  return isReasoningModel
    ? { check, status: "ok", finding: "reasoning-on", value: effort ?? "default" }
    : { check, status: "ok", finding: "reasoning-off" };
}

const checkWhitespace = ({ usesStructuralTag }: Dialect): DiagnosticCheck =>
  usesStructuralTag
    ? { check: "whitespace", status: "ok", finding: "whitespace-limited" }
    : { check: "whitespace", status: "warn", finding: "whitespace-unlimited" };

type PromptSender = (content: string) => Promise<Completion>;

/** Returns text of at least `wordCount` tokens. Its random prefix avoids cache hits. */
const createFillerText = (wordCount: number): string =>
  `${randomUUID()}${" paper lamp river stone".repeat(wordCount / 4)}`;

async function checkContext(value: number | undefined, sendPrompt: PromptSender): Promise<DiagnosticCheck> {
  const check = "context";
  if (value)
    return value >= RECOMMENDED_CONTEXT_TOKENS
      ? { check, status: "ok", finding: "context-enough", value }
      : { check, status: "warn", finding: "context-small", value };
  // A server that does not report its context size may truncate a prompt without an error.
  const promptTokenCount = await sendPrompt(`${createFillerText(LONG_PROMPT_WORDS)}\nSay ok.`).then(
    ({ usage }) => usage?.prompt_tokens ?? 0,
    (error: unknown) => (isContextOverflowError(error) ? 0 : Promise.reject(error)),
  );
  return promptTokenCount >= LONG_PROMPT_WORDS
    ? { check, status: "ok", finding: "context-at-least", value: promptTokenCount }
    : { check, status: "fail", finding: "context-cut", value: LONG_PROMPT_WORDS };
}

/** Sends two prompts with a shared prefix and different suffixes, and checks the cached token count of the second. */
async function checkCache(sendPrompt: PromptSender): Promise<DiagnosticCheck> {
  const check = "cache";
  const sharedPrefix = createFillerText(CACHED_WORDS);
  await sendPrompt(`${sharedPrefix}\n${createFillerText(CACHED_WORDS / 3)}\nSay ok.`);
  const { usage } = await sendPrompt(`${sharedPrefix}\n${createFillerText(CACHED_WORDS / 3)}\nSay ok.`);
  const value = usage?.prompt_tokens_details?.cached_tokens;
  if (typeof value !== "number") return { check, status: "warn", finding: "cache-unreported" };
  return value > CACHED_WORDS / 2
    ? { check, status: "ok", finding: "cache-hits", value }
    : { check, status: "warn", finding: "cache-misses", value };
}
