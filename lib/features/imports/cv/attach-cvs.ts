import { listAccessibleRoles } from "#lib/core/access/access-scope";
import { type Actor, authorize } from "#lib/core/access/permissions";
import { writeDeduplicatedAuditEvent } from "#lib/core/audit/audit";
import { claimUpload, deleteUpload, findUpload } from "#lib/core/intake/upload";
import { runImportJob } from "../run-import-job.ts";
import type { ConfirmRequest, CvReport, CvRequest } from "./request.ts";

/**
 * Attaches the readable files and reports the rest. If any file needs confirming, it stores nothing and returns `pending`.
 * The uploads are deleted in every case.
 */
export async function attachCvs(
  actor: Actor | undefined,
  { uploads: requestedUploads, into }: CvRequest,
): Promise<CvReport> {
  authorize(actor, "manageCycles");
  try {
    if ("cycleId" in into) await listAccessibleRoles(actor, into.cycleId);
    const uploads = await Promise.all(
      requestedUploads.map(async ({ uploadId, name }) => ({ name, path: await findUpload(uploadId) })),
    );
    const report = await runImportJob<CvReport>({ actor, cvs: { uploads, into } });
    const uploadId = report.pending?.batchId;
    // Audited as an unmasked read, because the questions quote the CVs.
    if (uploadId)
      await writeDeduplicatedAuditEvent(actor, "unmasked", "upload", {
        cycleId: report.cycle?.id,
        detail: { uploadId },
      });
    return report;
  } finally {
    await Promise.all(requestedUploads.map(({ uploadId }) => deleteUpload(uploadId)));
  }
}

/** Stores a pending batch, once. It returns `pending` again, with a new `batchId`, if a question has no confirmation. */
export async function confirmCvs(
  actor: Actor | undefined,
  { batchId, confirmations }: ConfirmRequest,
): Promise<CvReport> {
  authorize(actor, "manageCycles");
  return claimUpload(batchId, (batchPath) => runImportJob<CvReport>({ actor, cvs: { batchPath, confirmations } }));
}

/** Restarts a pending batch's expiry time, for an admin who is still confirming it. */
export async function renewCvBatch(actor: Actor | undefined, batchId: string): Promise<void> {
  authorize(actor, "manageCycles");
  await findUpload(batchId);
}

export async function discardCvBatch(actor: Actor | undefined, batchId: string): Promise<void> {
  authorize(actor, "manageCycles");
  await deleteUpload(batchId);
}
