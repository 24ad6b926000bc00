import { markOutdated } from "#lib/core/rounds/sync-entries";
import type { Prisma } from "#lib/platform/db/generated/client";
import type { PreprocessedBatch } from "./preprocess-batch.ts";

export async function writeBatch(
  tx: Prisma.TransactionClient,
  cycleId: string,
  { rows, flags, replacedIds: replaced }: PreprocessedBatch,
): Promise<void> {
  if (replaced.length) {
    const where = { applicantId: { in: replaced } };
    await tx.flag.deleteMany({ where });
    await tx.searchEntry.deleteMany({ where });
  }
  // One statement with one parameter: `createMany` takes longer to build its query than Postgres takes to run it.
  await tx.$executeRaw`
    WITH entry AS (
      SELECT * FROM jsonb_to_recordset(convert_from(${rows}, 'UTF8')::jsonb) AS entry ("applicantId" uuid, "roleId" uuid,
        "externalId" text, "hasGeneratedId" boolean, name text, "knownValues" jsonb, position int, "alignmentBlocked" boolean,
        version int, hash text, role text, answers jsonb, text text)
    ), applicants AS (
      INSERT INTO "Applicant" (id, "cycleId", "roleId", "externalId", "hasGeneratedId", name, "knownValues", position, "alignmentBlocked")
      SELECT "applicantId", ${cycleId}::uuid, "roleId", "externalId", "hasGeneratedId", name, "knownValues", position, "alignmentBlocked"
      FROM entry WHERE version = 1
    ), round_entries AS (
      INSERT INTO "RoundEntry" ("applicantId", "roundId", "roleId", position)
      SELECT "applicantId", (SELECT id FROM "Round" WHERE "cycleId" = ${cycleId}::uuid ORDER BY position LIMIT 1), "roleId", position
      FROM entry WHERE version = 1
    ), replacements AS (
      -- Stored known values stay even if the new text lacks them, because earlier revisions are masked with them too.
      UPDATE "Applicant" a SET "roleId" = entry."roleId", name = entry.name, "alignmentBlocked" = entry."alignmentBlocked", outcome = NULL,
        "knownValues" = (SELECT coalesce(jsonb_agg(DISTINCT value), '[]') FROM jsonb_array_elements(a."knownValues" || entry."knownValues"))
      FROM entry WHERE id = "applicantId" AND version > 1
    ), revisions AS (
      INSERT INTO "Revision" (id, "applicantId", version, hash, role, answers, "createdAt")
      -- now() precedes the wait for the cycle's lock, and so may precede a decision on the previous revision.
      SELECT gen_random_uuid(), "applicantId", version, hash, role, answers, clock_timestamp() FROM entry
    )
    INSERT INTO "SearchEntry" ("applicantId", "roleId", position, text) SELECT "applicantId", "roleId", position, text FROM entry`;
  if (flags.length) await tx.flag.createMany({ data: flags });
  if (replaced.length) await markReplacedApplications(tx, cycleId, replaced);
}

/** Marks ratings and decisions as outdated where the newest revision changed the role or the text, not only the name. */
async function markReplacedApplications(tx: Prisma.TransactionClient, cycleId: string, ids: string[]): Promise<void> {
  // The entries still have the previous role.
  const changes = await tx.$queryRaw<{ id: string; role: boolean; text: boolean }[]>`
    SELECT id, EXISTS (SELECT FROM "RoundEntry" e WHERE "applicantId" = a.id AND e."roleId" <> a."roleId") AS role,
      (SELECT count(DISTINCT texts) > 1 FROM (
        SELECT jsonb_path_query_array(answers, '$[*].text') AS texts FROM "Revision" WHERE "applicantId" = a.id ORDER BY version DESC LIMIT 2
      ) latest) AS text
    FROM "Applicant" a WHERE id = ANY(${ids}::uuid[])`;
  for (const change of ["role", "text"] as const) {
    const changedIds = changes.filter((row) => row[change]).map(({ id }) => id);
    await markOutdated(tx, cycleId, changedIds, change);
  }
}
