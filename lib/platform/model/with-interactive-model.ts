import type { Model } from "#engines/model/batch-completer";
import { type ModelProblem, ModelServerError } from "#engines/model/errors";
import { type ErrorCode, UserError } from "#lib/platform/errors/user-error";
import { readSettings } from "#lib/platform/settings/settings";
import { connectModel } from "./connect-model.ts";

const OUTAGE_TIMEOUT_MS = 5000;
const DEFAULT_TIMEOUT_MS = 60_000;

const ERROR_CODES: Record<ModelProblem, ErrorCode> = {
  unreachable: "modelAway",
  unauthorized: "modelUnauthorized",
  "not-found": "modelNotFound",
  rejected: "modelRejected",
  "several-models": "modelAmbiguous",
};

/**
 * Runs `operation` with the configured model, for a user who is waiting for the response. Throws `modelTimeout` after
 * `timeoutMs`, and converts a `ModelServerError` to the `UserError` that names its cause.
 */
export async function withInteractiveModel<T>(
  operation: (model: Model | undefined) => Promise<T>,
  timeoutMs = DEFAULT_TIMEOUT_MS,
): Promise<T> {
  const signal = AbortSignal.timeout(timeoutMs);
  try {
    return await operation(connectModel(readSettings(), { outageTimeoutMs: OUTAGE_TIMEOUT_MS, signal }));
  } catch (error) {
    if (signal.aborted) throw new UserError("modelTimeout", { seconds: Math.round(timeoutMs / 1000) });
    throw error instanceof ModelServerError ? new UserError(ERROR_CODES[error.problem]) : error;
  }
}
