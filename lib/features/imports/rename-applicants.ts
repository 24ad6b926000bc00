import { buildSearchText } from "#lib/core/search/search";
import type { Prisma } from "#lib/platform/db/generated/client";
import { readStoredApplications } from "./read-stored.ts";

/** `oldId` is always a generated id. `hasGeneratedId` describes `newId`. */
export interface IdChange {
  oldId: string;
  newId: string;
  hasGeneratedId: boolean;
}

const BATCH_SIZE = 500;

/**
 * Changes the employer's ids, including in flags and search entries. Ratings and results use the primary key, and are
 * unaffected.
 */
export async function renameApplicants(
  tx: Prisma.TransactionClient,
  cycleId: string,
  changes: IdChange[],
): Promise<void> {
  if (!changes.length) return;
  const [oldIds, newIds] = [changes.map(({ oldId }) => oldId), changes.map(({ newId }) => newId)];
  // Two steps, because ids may be swapped and uniqueness is checked row by row. No id contains a line break.
  await tx.$executeRaw`
    UPDATE "Applicant" SET "externalId" = chr(10) || "externalId" WHERE "cycleId" = ${cycleId}::uuid AND "externalId" = ANY(${oldIds}::text[])`;
  await tx.$executeRaw`
    WITH change AS (
      SELECT * FROM jsonb_to_recordset(${JSON.stringify(changes)}::jsonb) AS c ("oldId" text, "newId" text, "hasGeneratedId" boolean)
    ), flags AS (
      UPDATE "Flag" SET detail = "newId" FROM change, "Applicant" a
      WHERE a.id = "applicantId" AND "cycleId" = ${cycleId}::uuid AND kind = 'shared-passage' AND detail = "oldId"
    )
    UPDATE "Applicant" SET "externalId" = "newId", "hasGeneratedId" = change."hasGeneratedId" FROM change
    WHERE "cycleId" = ${cycleId}::uuid AND "externalId" = chr(10) || "oldId"`;

  for (let start = 0; start < newIds.length; start += BATCH_SIZE) {
    const applicants = await readStoredApplications(tx, cycleId, newIds.slice(start, start + BATCH_SIZE));
    const entries = applicants.map(({ key, cv, ...application }) => {
      const answers = cv === undefined ? application.answers : [...application.answers, { question: "", text: cv }];
      return { key, text: buildSearchText({ ...application, answers }) };
    });
    await tx.searchEntry.deleteMany({ where: { applicantId: { in: entries.map(({ key }) => key) } } });
    await tx.$executeRaw`
      INSERT INTO "SearchEntry" ("applicantId", "roleId", position, text) SELECT id, "roleId", position, text
      FROM jsonb_to_recordset(${JSON.stringify(entries)}::jsonb) AS entry (key uuid, text text) JOIN "Applicant" ON id = key`;
  }
}
