import type { Prisma } from "#lib/platform/db/generated/client";
import { createIdMatcher } from "./match-id.ts";
import { type ApplicantIdentity, readIdentities } from "./read-identities.ts";

export interface TableIdMatches {
  /** The matched applicants, by the id as the table spells it. */
  applicantsById: Map<string, ApplicantIdentity>;
  /** True if the cycle has applicants whom no table can match, because their numeric id was generated. */
  hasGeneratedIds: boolean;
}

/**
 * Matches the `ids` of an uploaded table of values to the cycle's applicants. With `allowsAliases`, ids that differ only
 * by leading zeros can match one applicant, and the caller must handle the duplicates.
 */
export async function matchTableIds(
  tx: Prisma.TransactionClient,
  cycleId: string,
  ids: string[],
  { allowsAliases = false } = {},
): Promise<TableIdMatches> {
  const identities = await readIdentities(tx, cycleId, ids);
  // A generated numeric id could collide with any id in the table, so it is never matched.
  const applicants = identities.filter(({ id, hasGeneratedId }) => !(hasGeneratedId && /^\d+$/.test(id)));
  const matchId = createIdMatcher(applicants, allowsAliases ? [] : ids);
  const applicantsById = new Map<string, ApplicantIdentity>();
  for (const id of ids) {
    const applicant = matchId(id);
    if (applicant) applicantsById.set(id, applicant);
  }
  return { applicantsById, hasGeneratedIds: applicants.length < identities.length };
}
