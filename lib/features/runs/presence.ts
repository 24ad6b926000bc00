import { randomUUID } from "node:crypto";
import type { Model } from "#engines/model/batch-completer";
import { db } from "#lib/platform/db/client";
import type { Worker } from "#lib/platform/db/generated/client";
import { HEARTBEAT_SECONDS } from "./queue.ts";
import { hasModel } from "./start-run.ts";

const getHeartbeatCutoff = (): Date => new Date(Date.now() - HEARTBEAT_SECONDS * 1000);

export const listLiveWorkers = (): Promise<Worker[]> =>
  db.worker.findMany({ where: { seenAt: { gt: getHeartbeatCutoff() } } });

export type WorkerProblem = "noWorker" | "noModel";

/** Returns why no live worker can take a job. Workers have their own settings, so one of them may have no model. */
export async function findWorkerProblem(requiresModel: boolean): Promise<WorkerProblem | undefined> {
  const workers = await listLiveWorkers();
  const isModelAvailable = workers.length ? workers.some((worker) => worker.hasModel) : hasModel();
  if (requiresModel && !isModelAvailable) return "noModel";
  return workers.length ? undefined : "noWorker";
}

/** Publishes this worker's load and reads the others', so that their calls count against the server's capacity. */
export function registerWorker(
  model: Model | undefined,
): AsyncDisposable & { reportLoad(applicantCount: number): Promise<void> } {
  const id = randomUUID();
  return {
    async reportLoad(applicantCount) {
      const state = {
        applicants: applicantCount,
        calls: model?.server.inFlightCount ?? 0,
        hasModel: model !== undefined,
        seenAt: new Date(),
      };
      await db.worker.upsert({ where: { id }, create: { id, ...state }, update: state });
      const others = (await listLiveWorkers()).filter((worker) => worker.id !== id);
      model?.server.setExternalInFlightCount(others.reduce((sum, { calls }) => sum + calls, 0));
    },
    async [Symbol.asyncDispose]() {
      await db.worker.deleteMany({ where: { OR: [{ id }, { seenAt: { lt: getHeartbeatCutoff() } }] } }).catch(() => {});
    },
  };
}
