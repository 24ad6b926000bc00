import type { Prisma } from "#lib/platform/db/generated/client";

/** An applicant's identifying columns. `id` is the employer's id, and `key` is the primary key. */
export interface ApplicantIdentity {
  key: string;
  id: string;
  name: string;
  hasGeneratedId: boolean;
  optedOut: boolean;
}

export const GENERATED_ID_PREFIX = "AUTO-";

/**
 * Returns, ordered by position, the applicants whose id is in `ids` (ignoring leading zeros), is generated, or starts
 * with `GENERATED_ID_PREFIX`. With `includesAll`, returns all of the cycle's applicants.
 */
export function readIdentities(
  tx: Prisma.TransactionClient,
  cycleId: string,
  ids: string[],
  includesAll = false,
): Promise<ApplicantIdentity[]> {
  return tx.$queryRaw`
    SELECT id AS key, "externalId" AS id, name, "hasGeneratedId", "optedOut" FROM "Applicant"
    WHERE "cycleId" = ${cycleId}::uuid AND (${includesAll} OR "hasGeneratedId" OR starts_with("externalId", ${GENERATED_ID_PREFIX})
      OR ltrim("externalId", '0') = ANY(${ids.map((id) => id.replace(/^0+/, ""))}::text[]))
    ORDER BY position`;
}
