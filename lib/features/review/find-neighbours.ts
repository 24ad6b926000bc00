import type { Actor } from "#lib/core/access/permissions";
import type { Filter } from "#lib/core/applicants/filter";
import { createApplicantListQuery } from "#lib/core/applicants/list-query";
import type { Round } from "#lib/core/rounds/round";
import { db } from "#lib/platform/db/client";
import type { Prisma } from "#lib/platform/db/generated/client";

/** Adjacent applicant ids in the reader's list or queue. `unrated` is the applicant to open after a submission. */
export interface Neighbours {
  previous?: string;
  next?: string;
  unrated?: string;
}

export async function findNeighbours(
  actor: Actor,
  round: Round,
  filter: Filter,
  position: number,
): Promise<Neighbours> {
  const list = await createApplicantListQuery(actor, round, filter);
  const before = { position: { lt: position }, take: 1 };
  const after = { position: { gt: position }, take: 1 };
  const where: Prisma.RoundEntryWhereInput = {
    hasEnded: false,
    assignments: { none: { roundId: round.id, reviewerId: actor.id, status: { in: ["submitted", "conflict"] } } },
  };
  const [[previous], [next]] = await Promise.all([list.findIds({ ...before, order: "desc" }), list.findIds(after)]);
  // The next applicant is usually unrated. Checking it first avoids an expensive join on a large search.
  if (next && (await db.roundEntry.count({ where: { applicantId: next, roundId: round.id, ...where } })))
    return { previous, next, unrated: next };
  const unrated = (await list.findIds({ ...after, where }))[0] ?? (await list.findIds({ ...before, where }))[0];
  return { previous, next, unrated };
}
