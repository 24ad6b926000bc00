import type { Application } from "#engines/essay/revision";
import { computeFingerprints } from "#engines/preprocess/flags/fingerprints";
import { buildSearchText } from "#lib/core/search/search";
import type { Prisma } from "#lib/platform/db/generated/client";
import { readStoredApplications, type StoredApplication } from "./read-stored.ts";

/** The size of each sample of typical answers: the cycle's latest, and the first and latest of each incoming role. */
const PEER_SAMPLE_SIZE = 500;
/** With more incoming applications, all stored applicants are read, because sampling saves little. */
const FULL_SCAN_THRESHOLD = 1000;

/**
 * Returns the stored applicants to compare `incomingApplications` with, in list order: those with the same id, a sample
 * of others, and all who may share a passage.
 */
export async function findPeers(
  tx: Prisma.TransactionClient,
  cycleId: string,
  incomingApplications: Application[],
  roleIds: string[],
): Promise<StoredApplication[]> {
  const isFullScan = incomingApplications.length > FULL_SCAN_THRESHOLD;
  const fingerprints = isFullScan
    ? []
    : incomingApplications.flatMap((application) => computeFingerprints(buildSearchText(application)));
  // `= ANY` is used because Postgres hashes a constant list, while `&&` compares every pair.
  const peers = await tx.$queryRaw<{ externalId: string }[]>`
    SELECT "externalId" FROM (
      SELECT id, "externalId", position, "roleId", row_number() OVER (ORDER BY position DESC) AS "inCycle",
        row_number() OVER (PARTITION BY "roleId" ORDER BY position DESC) AS "inRole",
        row_number() OVER (PARTITION BY "roleId" ORDER BY position) AS "inRoleFromStart"
      FROM "Applicant" WHERE "cycleId" = ${cycleId}::uuid
    ) a LEFT JOIN "Fingerprints" ON "applicantId" = a.id
    WHERE ${isFullScan} OR "externalId" = ANY(${incomingApplications.map(({ id }) => id)}::text[])
      OR "inCycle" <= ${PEER_SAMPLE_SIZE} OR least("inRole", "inRoleFromStart") <= ${PEER_SAMPLE_SIZE} AND a."roleId" = ANY(${roleIds}::uuid[]) OR hashes IS NULL
      OR EXISTS (SELECT FROM (SELECT unnest(hashes) AS fingerprint) stored WHERE fingerprint = ANY(${fingerprints}::int[]))
    ORDER BY a.position`;
  return readStoredApplications(
    tx,
    cycleId,
    peers.map(({ externalId }) => externalId),
  );
}
