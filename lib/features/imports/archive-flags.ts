import { Prisma } from "#lib/platform/db/generated/client";

/**
 * Copies the flags that match `condition` to `ArchivedFlag`, under their applicant's latest revision, and returns the
 * copies' ids. `condition` can refer to the flag as `f`. Call it before writing a new revision.
 */
export async function archiveFlags(tx: Prisma.TransactionClient, condition: Prisma.Sql): Promise<string[]> {
  const rows = await tx.$queryRaw<{ id: string }[]>`
    INSERT INTO "ArchivedFlag" (id, "flagId", "revisionId", kind, answer, sentences, detail, verdict, "judgeId", "archivedAt")
    SELECT gen_random_uuid(), f.id,
      (SELECT id FROM "Revision" WHERE "applicantId" = f."applicantId" ORDER BY version DESC LIMIT 1),
      kind, answer, sentences, CASE WHEN kind <> 'shared-passage' THEN detail END, verdict, "judgeId", clock_timestamp()
    FROM "Flag" f WHERE ${condition} RETURNING id`;
  return rows.map(({ id }) => id);
}

/**
 * Archives the flags that replacing `externalIds` deletes: their own, and other applicants' shared-passage flags that
 * name them. Returns the archive ids of the latter, for `restoreRecreatedFlags`.
 */
export async function archiveReplacedFlags(
  tx: Prisma.TransactionClient,
  cycleId: string,
  externalIds: string[],
): Promise<string[]> {
  if (!externalIds.length) return [];
  const applicants = Prisma.sql`SELECT id FROM "Applicant" WHERE "cycleId" = ${cycleId}::uuid`;
  await archiveFlags(tx, Prisma.sql`f."applicantId" IN (${applicants} AND "externalId" = ANY(${externalIds}::text[]))`);
  return archiveFlags(
    tx,
    Prisma.sql`f.kind = 'shared-passage' AND f.detail = ANY(${externalIds}::text[])
      AND f."applicantId" IN (${applicants} AND "externalId" <> ALL(${externalIds}::text[]))`,
  );
}

/** Gives each of `archiveIds` that was recreated with the same sentences its id and verdict back, and deletes the copy. */
export async function restoreRecreatedFlags(tx: Prisma.TransactionClient, archiveIds: string[]): Promise<void> {
  if (!archiveIds.length) return;
  await tx.$executeRaw`
    WITH restored AS (
      UPDATE "Flag" f SET id = archived."flagId", verdict = archived.verdict, "judgeId" = archived."judgeId"
      FROM "ArchivedFlag" archived JOIN "Revision" v ON v.id = archived."revisionId"
      WHERE archived.id = ANY(${archiveIds}::uuid[]) AND f."applicantId" = v."applicantId"
        AND (f.kind, f.answer, f.sentences) = (archived.kind, archived.answer, archived.sentences)
      RETURNING archived.id
    )
    DELETE FROM "ArchivedFlag" WHERE id IN (TABLE restored)`;
}
