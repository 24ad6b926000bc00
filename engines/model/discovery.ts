import { type BackoffSettings, createBackoff } from "./backoff.ts";
import { classifyServerError, type ModelProblem, ModelServerError } from "./errors.ts";
import type { Replica } from "./replica.ts";
import type { ListedModel } from "./server-api.ts";

/**
 * Returns the id of the only model that the server lists, retrying until `outageTimeoutMs` while it is unreachable.
 * Throws `ModelServerError` if the server lists no model or more than one.
 */
export async function fetchModelName(
  replicas: Replica[],
  settings: BackoffSettings,
  reportOutage: (isDown: boolean) => void,
): Promise<string> {
  for (const backOff = createBackoff(settings); ; await backOff()) {
    const models = await listModelsFromAnyReplica(replicas);
    reportOutage(!models);
    if (!models) continue;
    if (models.length > 1) throw new ModelServerError("several-models");
    if (!models[0]) throw new ModelServerError("not-found");
    return models[0].id;
  }
}

/** Returns the first successful list. If all replicas fail, returns undefined if any is unreachable, or else throws. */
async function listModelsFromAnyReplica(replicas: Replica[]): Promise<ListedModel[] | undefined> {
  try {
    return await Promise.any(replicas.map((replica) => replica.api.listModels()));
  } catch (error) {
    const problems = (error as AggregateError).errors.map(classifyServerError);
    if (problems.includes("unreachable")) return undefined;
    throw new ModelServerError(problems[0] as ModelProblem);
  }
}
