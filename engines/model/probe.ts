import { APIError } from "openai";
import { classifyServerError, type ModelProblem } from "./errors.ts";
import { classifyReply } from "./parse-reply.ts";
import type { Replica } from "./replica.ts";

/** `busy` means that the replica answered HTTP 429. */
export type ProbeProblem = ModelProblem | "busy";

/** Sends a probe, bypassing the replica's queue. Returns undefined if the reply is a complete JSON object. */
export async function probeReplica(replica: Replica, model: string): Promise<ProbeProblem | undefined> {
  try {
    const { choices } = await replica.post(await replica.buildProbe(model));
    return classifyReply(choices[0]?.message.content ?? "") === "complete" ? undefined : "unreachable";
  } catch (error) {
    return error instanceof APIError && error.status === 429 ? "busy" : classifyServerError(error);
  }
}
