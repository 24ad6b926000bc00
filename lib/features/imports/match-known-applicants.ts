import { createIdMatcher } from "#lib/core/applicants/match-id";
import { GENERATED_ID_PREFIX, readIdentities } from "#lib/core/applicants/read-identities";
import { loadTombstoneMatcher } from "#lib/core/tombstones/tombstones";
import type { Prisma } from "#lib/platform/db/generated/client";
import { UserError } from "#lib/platform/errors/user-error";
import type { ApplicantList } from "./applicant-list.ts";

/**
 * Maps the id of each entry without `answers` to its stored id, or to undefined if the applicant was erased. Throws
 * `unknownApplicants` for any other id. Requires the cycle's lock.
 */
export async function matchKnownApplicants(
  tx: Prisma.TransactionClient,
  cycleId: string,
  applicants: ApplicantList["applicants"],
): Promise<Map<string, string | undefined>> {
  const entries = applicants.filter(({ answers }) => !answers);
  const storedIds = new Map<string, string | undefined>();
  if (!entries.length) return storedIds;
  const requestIds = applicants.map(({ id }) => id);
  const identities = await readIdentities(tx, cycleId, requestIds);
  // A generated row number may equal the employer's id of another person.
  const matchId = createIdMatcher(
    identities.filter(({ id, hasGeneratedId }) => !hasGeneratedId || id.startsWith(GENERATED_ID_PREFIX)),
    requestIds,
  );
  const findTombstone = await loadTombstoneMatcher(tx, cycleId);
  for (const { id, name } of entries) {
    const [storedId, tombstone] = [matchId(id, name)?.id, findTombstone({ id })];
    if (storedId && (storedId === id || !tombstone?.isExact)) storedIds.set(id, storedId);
    else if (tombstone) storedIds.set(id, undefined);
  }
  const unknownIds = entries.map(({ id }) => id).filter((id) => !storedIds.has(id));
  if (unknownIds.length) throw new UserError("unknownApplicants", { ids: unknownIds.slice(0, 10).join(", ") });
  return storedIds;
}
