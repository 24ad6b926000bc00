import { getPartIdPrefix } from "#engines/result/part-id";
import { citeSchema } from "#lib/core/applicants/scorecard";
import { lockEntries } from "#lib/core/rounds/sync-entries";
import type { Prisma } from "#lib/platform/db/generated/client";

/** Two revisions of one applicant that differ only in their CV. */
export interface RevisionTransition {
  applicantId: string;
  oldId: string;
  oldHash: string;
  newId: string;
  newHash: string;
  /** The numbers of answers and sentences before the CV, which are identical in both revisions. */
  essayCount: number;
  sentenceCount: number;
}

/**
 * Moves annotations and citations on the essays to the new revision. Those on a replaced CV stay, and its flags are
 * deleted.
 */
export async function migrateCitations(tx: Prisma.TransactionClient, transitions: RevisionTransition[]): Promise<void> {
  await tx.$executeRaw`
    WITH s AS (
      SELECT * FROM jsonb_to_recordset(${JSON.stringify(transitions)}::jsonb)
        AS s ("applicantId" uuid, "oldId" uuid, "newId" uuid, "essayCount" int, "sentenceCount" int)
    ), flags AS (
      DELETE FROM "Flag" f USING s WHERE f."applicantId" = s."applicantId" AND f.answer >= s."essayCount"
    )
    UPDATE "Annotation" a SET "revisionId" = s."newId" FROM s
    WHERE a."revisionId" = s."oldId" AND (a.sentence <= s."sentenceCount"
      OR a.kind = 'correction' AND s."essayCount" > 0 AND a.target <> ${getPartIdPrefix("summary")}::text || s."essayCount")`;

  const byApplicant = new Map(transitions.map((transition) => [transition.applicantId, transition]));
  const ids = [...byApplicant.keys()];
  // The locks prevent overwriting a concurrent save. Incrementing `version` makes an open tab reload.
  await lockEntries(tx, ids);
  await tx.$executeRaw`SELECT FROM "Assignment" WHERE "applicantId" = ANY(${ids}::uuid[]) FOR UPDATE`;
  await tx.$executeRaw`SELECT FROM "Kit" WHERE "applicantId" = ANY(${ids}::uuid[]) FOR UPDATE`;
  const where = { applicantId: { in: ids } };
  const version = { increment: 1 };
  for (const { applicantId, roundId, reviewerId, draft: previous } of await tx.assignment.findMany({ where })) {
    const draft = remapCitations(previous, byApplicant.get(applicantId) as RevisionTransition);
    if (draft)
      await tx.assignment.updateMany({
        where: { applicantId, roundId, reviewerId },
        data: { draft, version, clientTabId: null },
      });
  }
  for (const { applicantId, roundId, questions: previous } of await tx.kit.findMany({ where })) {
    const questions = remapCitations(previous, byApplicant.get(applicantId) as RevisionTransition);
    if (questions) await tx.kit.updateMany({ where: { applicantId, roundId }, data: { questions, version } });
  }
}

/** Returns `stored` with its essay citations pointing to `newHash`, or undefined if it has none. */
function remapCitations(
  stored: Prisma.JsonValue,
  { oldHash, newHash, sentenceCount }: RevisionTransition,
): Prisma.InputJsonValue | undefined {
  const before = JSON.stringify(stored);
  const after = JSON.stringify(stored, (_key, value) => {
    const citation = value?.revision === oldHash && citeSchema.parse(value);
    return citation && citation.sentence <= sentenceCount ? { ...citation, revision: newHash } : value;
  });
  return after === before ? undefined : JSON.parse(after);
}
