import type { ModelProblem } from "#engines/model/errors";
import type { Run } from "#lib/platform/db/generated/client";
import { getClusterDirectory, isDiskFull } from "#lib/platform/postgres/cluster-directory";
import { readSettings } from "#lib/platform/settings/settings";
import { findWorkerProblem, type WorkerProblem } from "./presence.ts";

export type RunProblem = ModelProblem | WorkerProblem | "diskFull";

/** Returns why `run` is paused or makes no progress. Workers store only the model server's problems. */
export async function findRunProblem({ status, problem, usesModel }: Run): Promise<RunProblem | null> {
  if (status === "finished") return null;
  if (await isDiskFull(getClusterDirectory(readSettings().MITJUL_DATA_DIR))) return "diskFull";
  const workerProblem = status === "running" ? await findWorkerProblem(usesModel) : undefined;
  return workerProblem ?? (problem as ModelProblem | null);
}
