import { db } from "#lib/platform/db/client";
import type { Prisma } from "#lib/platform/db/generated/client";

/** A filter on columns that both `Applicant` and `ApplicantCounter` have, so it is valid for either table. */
export type CountableApplicantFilter = Prisma.ApplicantWhereInput & Prisma.ApplicantCounterWhereInput;

/** Likewise for `RoundEntry` and `RoundEntryCounter`. */
export type CountableEntryFilter = Prisma.RoundEntryWhereInput & Prisma.RoundEntryCounterWhereInput;

/**
 * Counts the applicants in `roleIds` that match all `filters`. It sums counter rows, so it does not scan applicants.
 */
export async function countApplicants(roleIds: string[], ...filters: CountableApplicantFilter[]): Promise<number> {
  const { _sum } = await db.applicantCounter.aggregate({
    where: { roleId: { in: roleIds }, AND: filters },
    _sum: { count: true },
  });
  return _sum.count ?? 0;
}

/** Counts the round's active entries in `roleIds` that match all `filters`, also from counter rows. */
export async function countEntries(
  roundId: string,
  roleIds: string[],
  ...filters: CountableEntryFilter[]
): Promise<number> {
  const { _sum } = await db.roundEntryCounter.aggregate({
    where: { roundId, isActive: true, roleId: { in: roleIds }, AND: filters },
    _sum: { count: true },
  });
  return _sum.count ?? 0;
}
