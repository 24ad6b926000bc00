import { CORRECTION_KINDS } from "#lib/features/review/annotations-in-effect";
import type { Prisma } from "#lib/platform/db/generated/client";

/**
 * Moves corrections and flag verdicts to the new revision of each of `externalIds` whose answers did not change, as
 * when only the name or the role was replaced. A `misaligned` verdict is not moved, because the import blocks the
 * analysis again until an admin confirms the pairing.
 */
export async function migrateReviews(
  tx: Prisma.TransactionClient,
  cycleId: string,
  externalIds: string[],
): Promise<void> {
  if (!externalIds.length) return;
  await tx.$executeRaw`
    WITH transition AS (
      SELECT a.id AS "applicantId", previous.id AS "oldId", latest.id AS "newId" FROM "Applicant" a,
        LATERAL (SELECT id, version, answers FROM "Revision" WHERE "applicantId" = a.id ORDER BY version DESC LIMIT 1) latest,
        "Revision" previous
      WHERE a."cycleId" = ${cycleId}::uuid AND a."externalId" = ANY(${externalIds}::text[])
        AND previous."applicantId" = a.id AND previous.version = latest.version - 1 AND previous.answers = latest.answers
    ), verdicts AS (
      UPDATE "Flag" f SET verdict = archived.verdict, "judgeId" = archived."judgeId"
      FROM transition t JOIN "ArchivedFlag" archived ON archived."revisionId" = t."oldId"
      WHERE f."applicantId" = t."applicantId" AND f.kind <> 'misaligned' AND archived.verdict IS NOT NULL
        AND (f.kind, f.answer, f.sentences) = (archived.kind, archived.answer, archived.sentences)
    )
    UPDATE "Annotation" SET "revisionId" = "newId" FROM transition
    WHERE "revisionId" = "oldId" AND kind::text = ANY(${[...CORRECTION_KINDS]}::text[])`;
}
