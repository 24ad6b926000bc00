import type { Language } from "#engines/essay/language";
import { listAccessibleRoles } from "#lib/core/access/access-scope";
import { type Actor, authorize } from "#lib/core/access/permissions";
import { writeDeduplicatedAuditEvent } from "#lib/core/audit/audit";
import { LIMITS } from "#lib/core/intake/limits";
import { claimUpload, deleteUpload, findUpload, saveUpload } from "#lib/core/intake/upload";
import { hasModel } from "#lib/features/runs/start-run";
import { addSampleResults } from "#lib/features/samples/sample-results";
import { SAMPLES } from "#lib/features/samples/samples";
import type { ImportPreview, ImportRequest, PreviewRequest } from "./request.ts";
import { runImportJob } from "./run-import-job.ts";

export async function createSampleCycle(actor: Actor | undefined, language: Language): Promise<string> {
  authorize(actor, "manageCycles");
  const { name, url, companies } = SAMPLES[language];
  const cycleId = await runImportJob<string>({
    actor,
    path: `public${url}`,
    options: {},
    into: { name, blind: true, companies },
    sample: true,
  });
  // Recorded results are added only if no model is configured, so that a configured model generates its own.
  if (language === "en" && !hasModel()) await addSampleResults(cycleId, actor.id);
  return cycleId;
}

/** Saves the upload to disk until it is imported or abandoned. Returns its id. */
export async function saveTableUpload(actor: Actor | undefined, upload: AsyncIterable<Uint8Array>): Promise<string> {
  authorize(actor, "manageCycles");
  return saveUpload(upload, LIMITS.fileBytes);
}

export async function previewTable(
  actor: Actor | undefined,
  { uploadId, cycleId, options }: PreviewRequest,
): Promise<ImportPreview> {
  authorize(actor, "manageCycles");
  await writeDeduplicatedAuditEvent(actor, "unmasked", "upload", { cycleId, detail: { uploadId } });
  return runImportJob({ path: await findUpload(uploadId), options, preview: { cycleId } });
}

/** Returns the cycle's id. */
export async function importTable(
  actor: Actor | undefined,
  { uploadId, options, into }: ImportRequest,
): Promise<string> {
  authorize(actor, "manageCycles");
  if ("cycleId" in into) await listAccessibleRoles(actor, into.cycleId);
  return claimUpload(uploadId, (path) => runImportJob<string>({ actor, path, options, into, sample: false, uploadId }));
}

export async function discardTableUpload(actor: Actor | undefined, uploadId: string): Promise<void> {
  authorize(actor, "manageCycles");
  await deleteUpload(uploadId);
}
