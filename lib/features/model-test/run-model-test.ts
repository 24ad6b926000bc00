import type { Replica } from "#engines/model/replica";
import type { ServerSettings } from "#engines/model/server";
import { buildPlan } from "#engines/pipeline/replay";
import { UserError } from "#lib/platform/errors/user-error";
import { connectModel } from "#lib/platform/model/connect-model";
import type { Settings } from "#lib/platform/settings/settings";
import { createMapWithProgress, type MapWithProgress } from "./map-with-progress.ts";
import { measurePolicy, measureVerifier } from "./measure-golden-sets.ts";
import { measureSamples } from "./measure-samples.ts";
import type { ModelTestProgress, ModelTestReport } from "./report.ts";

interface ModelTestOptions extends Pick<ServerSettings, "outageTimeoutMs" | "onOutage" | "signal"> {
  onProgress(progress: ModelTestProgress): void;
}

/**
 * Runs the golden sets and the samples on the model in `settings`. It needs no database, and sends no applicant data.
 * Throws `noModel` if none is configured, and `ModelServerError` if the server fails.
 */
export async function runModelTest(
  settings: Settings,
  { onProgress, onOutage, ...serverOptions }: ModelTestOptions,
): Promise<ModelTestReport> {
  let lastOutageAt = Number.NEGATIVE_INFINITY;
  const model = connectModel(settings, {
    ...serverOptions,
    onOutage(isDown) {
      lastOutageAt = performance.now();
      onOutage?.(isDown);
    },
  });
  if (!model) throw new UserError("noModel");
  const createPhase = (phase: ModelTestProgress["phase"]): MapWithProgress =>
    createMapWithProgress(model, (done, total) => onProgress({ phase, done, total }));

  // The samples run last, so that they are timed after the concurrency limit has adapted to the server.
  const claims = await measureVerifier(model, createPhase("claims"));
  const questions = await measurePolicy(model, createPhase("questions"));
  const samplesStartedAt = performance.now();
  const { efforts, ...samples } = await measureSamples(model, createPhase("samples"));
  const plan = await buildPlan(model);
  return {
    finishedAt: new Date().toISOString(),
    model: plan.model,
    servers: await Promise.all(model.server.replicas.map((replica) => describeServer(replica, plan.model))),
    effort: efforts.join(", ") || plan.effort,
    promptsVersion: plan.prompts ?? "",
    claims,
    questions,
    samples: { ...samples, hadOutage: lastOutageAt >= samplesStartedAt },
  };
}

/** Omits the URL's credentials and query. */
async function describeServer(replica: Replica, modelName: string): Promise<ModelTestReport["servers"][number]> {
  const { origin, pathname } = new URL(replica.url);
  const { type } = await replica.getServerInfo(modelName);
  return { url: origin + pathname, software: type === "other" ? null : type };
}
