// Takes the place of vLLM's engine. The front end renders each request and parses each reply; the tokens between the
// two are scripted.
import { once } from "node:events";
import { createServer, type IncomingMessage } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { z } from "zod";
import { buildDefaultReply, parseCall, type RequestBody, type ScriptedCall } from "../scripted-model.ts";

const renderedSchema = z.object({
  token_ids: z.array(z.int()),
  sampling_params: z.object({
    max_tokens: z.int(),
    temperature: z.number(),
    structured_outputs: z.object({ structural_tag: z.string() }),
  }),
});
const tokensSchema = z.object({ tokens: z.array(z.int()) });

export interface RenderedCall extends ScriptedCall {
  rendered: z.infer<typeof renderedSchema>;
  reply: Record<string, unknown>;
  isCutOff: boolean;
}

export interface VllmProxy extends Disposable {
  url: string;
  /** The calls that the front end accepted, except probes. */
  calls: RenderedCall[];
  /** The stage of each call that the front end rejected, except probes. */
  rejectedStages: string[];
}

/** May mutate `reply`, the default reply to `call`. */
type ReplyEditor = (call: ScriptedCall, reply: Record<string, unknown>) => void;

const PROBE_REASONING_TOKENS = 20;

/** Sends a POST request if `body` is set, and otherwise a GET request. */
export function fetchFrontEnd(path: string, body?: string | object): Promise<Response> {
  const origin = process.env.VLLM_RENDER_URL;
  if (!origin) throw new Error("VLLM_RENDER_URL is not set. Run `npm run test:vllm`.");
  if (!body) return fetch(origin + path);
  const headers = { "content-type": "application/json" };
  return fetch(origin + path, {
    method: "POST",
    headers,
    body: typeof body === "string" ? body : JSON.stringify(body),
  });
}

/** Returns the harmony output of a model that reasons for `reasoningTokens` tokens and then writes `content`. */
export const formatHarmonyOutput = (reasoningTokens: number, content: string): string =>
  `<|channel|>analysis<|message|>${" check".repeat(reasoningTokens)}<|end|>` +
  `<|start|>assistant<|channel|>final <|constrain|>json<|message|>${content}`;

function buildReply(call: ScriptedCall): Record<string, unknown> {
  // The schema check of `doctor` accepts only the one value of its enum.
  const [word] = z.object({ enum: z.array(z.string()) }).safeParse(call.items[0]?.schema).data?.enum ?? [];
  return call.stage === "probe" && word ? { word } : buildDefaultReply(call);
}

export async function startVllmProxy(reasoningTokens: number, editReply?: ReplyEditor): Promise<VllmProxy> {
  const calls: RenderedCall[] = [];
  const rejectedStages: string[] = [];

  async function completeChat(body: RequestBody): Promise<Response> {
    const call = parseCall(body, {});
    const isProbe = call.stage === "probe";
    const renderResponse = await fetchFrontEnd("/v1/chat/completions/render", body);
    if (!renderResponse.ok) {
      if (!isProbe) rejectedStages.push(call.stage);
      return renderResponse;
    }
    const rendered = renderedSchema.parse(await renderResponse.json());
    const reply = buildReply(call);
    editReply?.(call, reply);
    const output = formatHarmonyOutput(isProbe ? PROBE_REASONING_TOKENS : reasoningTokens, JSON.stringify(reply));
    const tokenizeRequest = { model: body.model, prompt: `${output}<|return|>`, add_special_tokens: false };
    const { tokens } = tokensSchema.parse(await (await fetchFrontEnd("/tokenize", tokenizeRequest)).json());
    const tokenIds = tokens.slice(0, rendered.sampling_params.max_tokens);
    const isCutOff = tokenIds.length < tokens.length;
    if (!isProbe) calls.push({ ...call, rendered, reply, isCutOff });
    return fetchFrontEnd("/v1/chat/completions/derender", {
      model: body.model,
      chat_request: body,
      prompt_tokens: rendered.token_ids.length,
      generate_response: {
        request_id: `call-${calls.length}`,
        choices: [{ index: 0, token_ids: tokenIds, finish_reason: isCutOff ? "length" : "stop" }],
      },
    });
  }

  async function handleRequest(request: IncomingMessage): Promise<Response> {
    const body = await text(request);
    return request.url === "/v1/chat/completions"
      ? completeChat(JSON.parse(body))
      : fetchFrontEnd(request.url ?? "", body);
  }

  const server = createServer(async (request, response) => {
    const reply = await handleRequest(request).catch((error: unknown) => {
      console.error(error);
      return Response.json({}, { status: 500 });
    });
    response.writeHead(reply.status, { "content-type": "application/json" }).end(await reply.text());
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`;
  return { url, calls, rejectedStages, [Symbol.dispose]: () => server.close().closeAllConnections() };
}
