import { db } from "#lib/platform/db/client";
import type { Call } from "#lib/platform/db/generated/client";

export interface IndexedCall
  extends Pick<Call, "key" | "revision" | "stage" | "attempt" | "model" | "promptVersion" | "outcome" | "createdAt"> {
  /** The first result that was written after the call, on the same text. Null if there is none. */
  resultVersion: number | null;
}

/** Returns the metadata of all the applicant's model calls, oldest first. The caller must authorise. */
export const loadCallIndex = (applicantId: string): Promise<IndexedCall[]> => db.$queryRaw`
  SELECT key, revision, stage, attempt, model, "promptVersion", outcome, "createdAt", (
    SELECT min(r.version) FROM "Result" r JOIN "Revision" v ON v.id = r."revisionId"
    WHERE r."applicantId" = c."applicantId" AND v.hash = c.revision AND r."createdAt" >= c."createdAt"
  ) AS "resultVersion"
  FROM "Call" c WHERE "applicantId" = ${applicantId}::uuid ORDER BY "createdAt", attempt, key`;
