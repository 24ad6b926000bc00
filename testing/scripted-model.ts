// A mock OpenAI-compatible HTTP server for tests and benchmarks, with fault injection.
import { once } from "node:events";
import { createServer, type IncomingHttpHeaders } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { reasoningProbePrompt } from "#prompts/probe";
import { buildFaithfulReply, type ItemSchema, type ParsedPrompt } from "./faithful-script.ts";
import { buildModelListing, countEmulatedTokens, type Emulation, emulateReply } from "./server-emulation.ts";

interface ReplySchema {
  title?: string;
  properties: Record<string, ItemSchema>;
}

export interface RequestBody {
  model: string;
  seed: number;
  max_tokens: number;
  reasoning_effort?: string;
  messages: { content: string }[];
  response_format:
    | { type: "json_schema"; json_schema: { name: string; schema: ReplySchema } }
    | { type: "structural_tag"; format: { json_schema: ReplySchema } };
}

export interface ScriptedCall extends ParsedPrompt {
  body: RequestBody;
  headers: IncomingHttpHeaders;
  prompt: string;
}

/** `hangUp` destroys the socket, `status` sends an HTTP error, and the rest replace fields of the completion. */
export interface ReplyOverride {
  hangUp?: boolean;
  status?: number;
  error?: string;
  location?: string;
  content?: string | null;
  finish?: string;
  promptTokens?: number;
  cachedTokens?: number;
  outputTokens?: number;
  reasoningTokens?: number;
  messageFields?: object;
}

/** Runs for each call, except the probe that detects reasoning. It may mutate `faithful`, the default reply, or return an override. */
export type Script = (
  call: ScriptedCall,
  faithful: Record<string, unknown>,
) => Promise<ReplyOverride | undefined> | ReplyOverride | undefined;

interface ModelState {
  /** Excludes probes. */
  calls: ScriptedCall[];
  script: Script;
  /** Enables `/v1/embeddings`. */
  embed?(text: string): number[];
  emulation?: Emulation;
  inFlightCount: number;
  peakInFlightCount: number;
}

export interface ScriptedModel extends ModelState, Disposable {
  url: string;
  getCalls(stage: string): ScriptedCall[];
  close(): void;
}

export function parseCall(body: RequestBody, headers: IncomingHttpHeaders): ScriptedCall {
  const prompt = body.messages.at(-1)?.content ?? "";
  const [application = "", task = application] = prompt.split("</application>");
  const format = body.response_format;
  const schema = format.type === "json_schema" ? format.json_schema.schema : format.format.json_schema;
  const stage = format.type === "json_schema" ? format.json_schema.name : (schema.title ?? "");
  return {
    body,
    headers,
    prompt,
    task,
    stage,
    sentences: Array.from(application.matchAll(/^\[(\d+)\] (.*)$/gm), ([, index, text = ""]) => ({
      index: Number(index),
      text,
    })),
    items: Object.entries(schema.properties).map(([key, schema]) => ({
      key,
      schema,
      line: task.match(new RegExp(`^"${key}": (.*)$`, "m"))?.[1],
    })),
  };
}

/** Returns the reply of a model that follows the schema and passes every check. */
export function buildDefaultReply(call: ScriptedCall): Record<string, unknown> {
  return ["probe", "repair"].includes(call.stage) ? { ok: true } : buildFaithfulReply(call);
}

function buildCompletion(call: ScriptedCall, reply: ReplyOverride): object {
  const { content, reasoningTokens } = reply;
  return {
    choices: [{ finish_reason: reply.finish ?? "stop", message: { content, ...reply.messageFields } }],
    usage: {
      prompt_tokens: reply.promptTokens ?? call.prompt.length,
      prompt_tokens_details: "cachedTokens" in reply ? { cached_tokens: reply.cachedTokens } : undefined,
      completion_tokens: reply.outputTokens ?? Math.ceil((content?.length ?? 0) / 3) + (reasoningTokens ?? 0),
      completion_tokens_details: "reasoningTokens" in reply ? { reasoning_tokens: reasoningTokens } : undefined,
    },
  };
}

/** `/v1/models` returns `models`, each with the extra fields in `listed`. */
export async function startScriptedModel(
  script: Script = () => undefined,
  { models = ["scripted"], listed = {}, port = 0, emulation = undefined as Emulation | undefined } = {},
): Promise<ScriptedModel> {
  const model: ModelState = { calls: [], script, emulation, inFlightCount: 0, peakInFlightCount: 0 };
  let isLoaded = false;
  const server = createServer(async (request, response) => {
    const sendJson = (status: number, body: object, headers?: object): unknown =>
      response.writeHead(status, { "content-type": "application/json", ...headers }).end(JSON.stringify(body));
    const { emulation } = model;
    if (request.url === "/v1/models")
      return sendJson(200, {
        data: models.map((id) => ({ id, ...(emulation && buildModelListing(emulation)), ...listed })),
      });
    if (request.url === "/api/ps" && emulation?.server === "ollama")
      return sendJson(200, {
        models: isLoaded ? [{ name: `${models[0]}:latest`, context_length: emulation.contextTokens }] : [],
      });
    if (request.url === "/tokenize" && emulation && emulation.server !== "ollama") {
      const { prompt, content } = (await json(request)) as { prompt: string; content: string };
      return sendJson(200, {
        tokens: Array(countEmulatedTokens(emulation.server === "vllm" ? prompt : content)).fill(0),
      });
    }
    if (request.url === "/v1/embeddings" && model.embed) {
      const { input } = (await json(request)) as { input: string[] };
      return sendJson(200, { data: input.map((text, index) => ({ index, embedding: model.embed?.(text) })) });
    }
    if (request.url !== "/v1/chat/completions") return sendJson(404, {});

    // The body is incomplete if the client was killed while sending it.
    const body = await json(request).catch(() => {});
    if (!body) return;
    const call = parseCall(body as RequestBody, request.headers);
    if (call.stage !== "probe") model.calls.push(call);
    model.peakInFlightCount = Math.max(model.peakInFlightCount, ++model.inFlightCount);
    const faithful = buildDefaultReply(call);
    const override = (call.prompt !== reasoningProbePrompt.template && (await model.script(call, faithful))) || {};
    const content = "content" in override ? override.content : JSON.stringify(faithful);
    const reply = { content, ...(emulation && emulateReply(emulation, call, content ?? "")), ...override };
    isLoaded = true;
    model.inFlightCount--;
    if (reply.hangUp) return request.socket.destroy();
    if (reply.status)
      return sendJson(
        reply.status,
        { error: { message: reply.error ?? "scripted fault" } },
        reply.location ? { location: reply.location } : {},
      );
    sendJson(200, buildCompletion(call, reply));
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  const close = (): void => server.close().closeAllConnections();
  return Object.assign(model, {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`,
    getCalls: (stage: string) => model.calls.filter((call) => call.stage === stage),
    close,
    [Symbol.dispose]: close,
  });
}
