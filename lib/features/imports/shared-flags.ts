import { createEssayView } from "#engines/essay/essay";
import { revisionSchema } from "#engines/essay/revision";
import {
  type CrossApplicantFindings,
  compareApplicants,
  flagSharedPassages,
} from "#engines/preprocess/preprocess-application";
import { Prisma } from "#lib/platform/db/generated/client";
import { archiveFlags } from "./archive-flags.ts";
import { readStoredApplications, type StoredApplication } from "./read-stored.ts";

/**
 * Upserts one shared-passage flag per answer. New sentences are merged in and reset the verdict, unless it is
 * `confirmed`. The dismissed flag is then archived.
 */
export async function addSharedPassageFlags(
  tx: Prisma.TransactionClient,
  { key: applicantId, version }: StoredApplication,
  shared: CrossApplicantFindings["shared"],
): Promise<void> {
  if (!shared.length) return;
  const revision = await tx.revision.findUnique({ where: { applicantId_version: { applicantId, version } } });
  for (const { kind, answer, sentences, detail } of flagSharedPassages(
    shared,
    createEssayView(revisionSchema.parse(revision), "stored"),
  )) {
    await archiveFlags(
      tx,
      Prisma.sql`f."applicantId" = ${applicantId}::uuid AND f.kind = ${kind} AND f.answer = ${answer}
        AND f.verdict = 'dismissed' AND NOT ${sentences}::int[] <@ f.sentences`,
    );
    await tx.$executeRaw`
      INSERT INTO "Flag" AS f (id, "applicantId", kind, answer, sentences, detail)
      VALUES (gen_random_uuid(), ${applicantId}::uuid, ${kind}, ${answer}, ${sentences}::int[], ${detail})
      ON CONFLICT ("applicantId", kind, answer) DO UPDATE SET detail = excluded.detail, verdict = NULL, "judgeId" = NULL,
        sentences = ARRAY(SELECT DISTINCT unnest(f.sentences || excluded.sentences) ORDER BY 1)
      WHERE NOT excluded.sentences <@ f.sentences AND f.verdict IS DISTINCT FROM 'confirmed'`;
  }
}

/** Deletes the shared-passage flags that name `codes`, and recomputes them against the remaining applicants. */
export async function recomputeSharedPassageFlags(
  tx: Prisma.TransactionClient,
  cycleId: string,
  codes: string[],
): Promise<void> {
  if (!codes.length) return;
  const affectedApplicants = await tx.$queryRaw<{ externalId: string; owner: boolean }[]>`
    WITH owners AS (
      DELETE FROM "Flag" USING "Applicant" a WHERE a.id = "applicantId" AND "cycleId" = ${cycleId}::uuid
        AND kind = 'shared-passage' AND detail = ANY(${codes}::text[]) RETURNING "externalId"
    )
    SELECT "externalId", "externalId" IN (SELECT "externalId" FROM owners) AS owner FROM "Flag" JOIN "Applicant" a ON a.id = "applicantId"
    WHERE "cycleId" = ${cycleId}::uuid AND kind = 'shared-passage' AND "externalId" <> ALL(${codes}::text[])
      AND ("externalId" IN (SELECT "externalId" FROM owners) OR detail IN (SELECT "externalId" FROM owners))
    GROUP BY "externalId", position ORDER BY position`;
  const stored = await readStoredApplications(
    tx,
    cycleId,
    affectedApplicants.map(({ externalId }) => externalId),
  );
  const { getSharedPassages } = compareApplicants(stored);
  for (const [index, applicant] of stored.entries())
    if (affectedApplicants[index]?.owner) await addSharedPassageFlags(tx, applicant, getSharedPassages(index));
}
