import { APIError } from "openai";

export type ModelProblem = "unreachable" | "unauthorized" | "not-found" | "rejected" | "several-models";

const PROBLEM_MESSAGES: Record<ModelProblem, string> = {
  unreachable: "The model server is not answering. Check that it is running at LLM_BASE_URL.",
  unauthorized: "The model server refused our key. Check LLM_API_KEY.",
  "not-found": "The model server has no such address or model. Check LLM_MODEL, and that LLM_BASE_URL ends in /v1.",
  rejected: "The model server rejects even a plain request. Check LLM_MODEL, and the server's own log.",
  "several-models": "The model server lists more than one model. Name the one to use in LLM_MODEL.",
};

/** A failure of the whole server. Callers stop or wait, and never use a fallback. */
export class ModelServerError extends Error {
  readonly problem: ModelProblem;

  constructor(problem: ModelProblem) {
    super(PROBLEM_MESSAGES[problem]);
    this.problem = problem;
  }
}

/** Maps the HTTP status of `error` to a server problem. Valid only for a request known to be well-formed. */
export function classifyServerError(error: unknown): ModelProblem {
  const status = error instanceof APIError ? error.status : undefined;
  if (status === 401 || status === 403) return "unauthorized";
  if (status === 404) return "not-found";
  return status === 400 || status === 422 ? "rejected" : "unreachable";
}

/** The wordings of vLLM, llama-server and Ollama. */
const CONTEXT_OVERFLOW = new RegExp(
  [
    "maximum (?:context|model) length",
    "cannot be greater than max_model_len",
    "exceed_context_size_error",
    "exceeds the available context",
    "(?:longer than|exceeds) the context length",
  ].join("|"),
  "i",
);

export const isContextOverflowError = (error: unknown): boolean =>
  error instanceof APIError && CONTEXT_OVERFLOW.test(JSON.stringify([error.message, error.error]));

export const isOverloadError = (error: unknown): boolean =>
  error instanceof APIError && [429, 503].includes(error.status);
