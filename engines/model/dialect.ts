import { APIError } from "openai";
import { reasoningProbePrompt } from "#prompts/probe";
import { DEFAULT_EFFORT, type Effort, REASONING_TOKENS } from "./efforts.ts";
import { classifyServerError } from "./errors.ts";
import { classifyReply } from "./parse-reply.ts";
import { buildProbeRequest } from "./probe-request.ts";
import type { ChatRequest, Completion } from "./server-api.ts";
import type { ServerInfo } from "./server-info.ts";
import { countReasoningTokens } from "./tokens.ts";

/** The request fields that one server and model accept. */
export interface Dialect {
  /** The value of `reasoning_effort`. If undefined, the field is omitted. */
  effort?: Effort;
  usesStructuralTag: boolean;
  isReasoningModel: boolean;
}

type ChatSender = (body: object) => Promise<Completion>;
type RequestFields = Pick<Dialect, "effort" | "usesStructuralTag">;

const STRUCTURAL_TAG_ATTEMPTS = 2;

export function buildRequestBody(request: ChatRequest, { effort, usesStructuralTag }: RequestFields): object {
  const { name: title, schema } = request.response_format.json_schema;
  return {
    ...request,
    // For GPT-OSS, vLLM limits whitespace only in this form. Without a limit, a reply can be padded up to `max_tokens`.
    ...(usesStructuralTag && {
      response_format: {
        type: "structural_tag",
        format: { type: "json_schema", json_schema: { title, ...schema }, max_whitespace_cnt: 1 },
      },
    }),
    // Older llama-server builds read the effort only from `chat_template_kwargs`.
    ...(effort && { reasoning_effort: effort, chat_template_kwargs: { reasoning_effort: effort } }),
  };
}

/**
 * Finds the dialect that is closest to `configuredEffort`, with one probe in the usual case. Throws the SDK's error if
 * the server is unavailable or rejects every form of the probe.
 */
export async function detectDialect(
  send: ChatSender,
  model: string,
  info: ServerInfo,
  configuredEffort: Effort = DEFAULT_EFFORT,
): Promise<Dialect> {
  const request = buildProbeRequest(model, REASONING_TOKENS.low, info.contextTokens, reasoningProbePrompt);
  // A model that cannot stop reasoning gets the lowest effort, because its own default is higher.
  const efforts =
    configuredEffort === "none" ? ([undefined, "none", DEFAULT_EFFORT] as const) : [configuredEffort, undefined];
  let dialect: Dialect | undefined;
  let rejection: unknown;
  for (const effort of efforts) {
    try {
      const { completion, usesStructuralTag } = await sendProbe(send, request, effort, info.type === "vllm");
      dialect = { effort, usesStructuralTag, isReasoningModel: info.isGptOss || countReasoningTokens(completion) > 0 };
      if (configuredEffort !== "none" || !dialect.isReasoningModel) break;
    } catch (error) {
      if (classifyServerError(error) !== "rejected") throw error;
      rejection = error;
    }
  }
  if (!dialect) throw rejection;
  return dialect;
}

/** Prefers the structural tag on vLLM. Older versions and the `guidance` backend reject it or return no reply. */
async function sendProbe(
  send: ChatSender,
  request: ChatRequest,
  effort: Effort | undefined,
  isVllm: boolean,
): Promise<{ completion: Completion; usesStructuralTag: boolean }> {
  for (let attempt = 0; isVllm && attempt < STRUCTURAL_TAG_ATTEMPTS; attempt++) {
    try {
      const completion = await send(buildRequestBody(request, { effort, usesStructuralTag: true }));
      const [choice] = completion.choices;
      if (choice?.finish_reason === "length" || classifyReply(choice?.message.content ?? "") === "complete")
        return { completion, usesStructuralTag: true };
    } catch (error) {
      if (classifyServerError(error) === "rejected") break;
      if (!(error instanceof APIError && error.status === 500)) throw error;
    }
  }
  const usesStructuralTag = false;
  return { completion: await send(buildRequestBody(request, { effort, usesStructuralTag })), usesStructuralTag };
}
