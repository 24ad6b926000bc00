import { Readable } from "node:stream";
import { buildApplicantAccessFilter, listAccessibleRoles } from "#lib/core/access/access-scope";
import { type Actor, authorize } from "#lib/core/access/permissions";
import { getViewCode } from "#lib/core/applicants/applicant-view";
import { resolveView } from "#lib/core/applicants/resolve-view";
import { writeAuditEvent } from "#lib/core/audit/audit";
import { db } from "#lib/platform/db/client";
import { createFileNames } from "#lib/platform/files/file-names";
import { createZipStream } from "#lib/platform/files/zip-stream";
import { iterateResults } from "./read-results.ts";

const BATCH_SIZE = 100;

/**
 * Returns a ZIP with one JSON file per result, named as by `analyze`. An access error is thrown before streaming
 * starts.
 */
export async function exportResultsZip(actor: Actor | undefined, cycleId: string): Promise<Readable> {
  authorize(actor, "export");
  await listAccessibleRoles(actor, cycleId);
  const applicants = await db.applicant.findMany({
    where: { cycleId, ...buildApplicantAccessFilter(actor) },
    select: { id: true, externalId: true, name: true, position: true },
    orderBy: { position: "asc" },
  });
  const codes = applicants.map((applicant) => getViewCode(applicant, resolveView(actor)));
  const fileNamesById = new Map(createFileNames(codes).map((name, index) => [applicants[index]?.id, name]));

  async function* generateFiles(reader: Actor): AsyncGenerator<[string, string]> {
    for await (const { result } of iterateResults(reader, cycleId, 0, BATCH_SIZE)) {
      // Applicants added after the export started have no file name, and are skipped.
      const name = fileNamesById.get(result.applicantId);
      if (name) yield [`${name}.json`, `${JSON.stringify(result, null, 2)}\n`];
    }
  }
  await writeAuditEvent(actor, "exported", "results", { cycleId, detail: { view: resolveView(actor) } });
  // Postgres reads the next batch while this one is compressed.
  return createZipStream(Readable.from(generateFiles(actor), { highWaterMark: BATCH_SIZE }));
}
