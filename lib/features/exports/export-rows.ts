import type { Language } from "#engines/essay/language";
import { buildApplicantAccessFilter, listAccessibleRoles } from "#lib/core/access/access-scope";
import { type Actor, authorize } from "#lib/core/access/permissions";
import { authorizeUnmasked } from "#lib/core/applicants/resolve-view";
import { filterVisibleScorecards, WITH_SUBMISSION } from "#lib/core/applicants/scorecard-visibility";
import { writeAuditEvent } from "#lib/core/audit/audit";
import { getCurrentForm } from "#lib/core/rounds/form";
import { listRounds, type Round } from "#lib/core/rounds/round";
import { listAllCompetencies, listTalentVersions } from "#lib/features/talent/versions";
import { db } from "#lib/platform/db/client";
import type { Prisma } from "#lib/platform/db/generated/client";
import { generateRows } from "#lib/platform/files/column";
import type { Row } from "#lib/platform/files/row";
import {
  buildDecisionColumns,
  buildRatingColumns,
  type DecisionRecord,
  type RatingRecord,
  type RoundRecord,
} from "./columns.ts";

const BATCH_SIZE = 1000;

interface ExportScope {
  actor: Actor;
  cycleId: string;
  rounds: Round[];
  rolesById: Map<string, RoundRecord["role"]>;
}

/** Yields the accessible applicants in list order, `BATCH_SIZE` at a time. `findBatch` adds its relations to the query. */
async function* iterateBatches<T extends { position: number }>(
  { actor, cycleId }: ExportScope,
  findBatch: (query: Pick<Prisma.ApplicantFindManyArgs, "where" | "orderBy" | "take">) => Promise<T[]>,
): AsyncGenerator<T[]> {
  for (let lastPosition: number | undefined = 0; lastPosition !== undefined;) {
    const where = { cycleId, position: { gt: lastPosition }, ...buildApplicantAccessFilter(actor) };
    const applicants: T[] = await findBatch({ where, orderBy: { position: "asc" }, take: BATCH_SIZE });
    yield applicants;
    lastPosition = applicants.at(-1)?.position;
  }
}

/** Yields one record for each round that an applicant is in, or has a suspended decision or score in. */
async function* iterateDecisions(scope: ExportScope): AsyncGenerator<DecisionRecord> {
  const decisions = {
    omit: { basis: true },
    include: { author: { select: { name: true } } },
    orderBy: { createdAt: "desc" },
  } as const;
  const include = { decisions, entries: true };
  for await (const batch of iterateBatches(scope, (query) => db.applicant.findMany({ ...query, include })))
    for (const applicant of batch)
      for (const round of scope.rounds) {
        const isInRound = ({ roundId }: { roundId: string }): boolean => roundId === round.id;
        const [entry, role] = [applicant.entries.find(isInRound), scope.rolesById.get(applicant.roleId)];
        if (entry && (entry.isActive || entry.choice || entry.score !== null))
          yield { applicant, role, round, entry, decisions: applicant.decisions.filter(isInRound) };
      }
}

/** Yields one record for each submitted scorecard. One that is withheld from the actor has no ratings. */
async function* iterateRatings(scope: ExportScope): AsyncGenerator<RatingRecord> {
  const include = { assignments: WITH_SUBMISSION };
  const forms = await Promise.all(scope.rounds.map(async (round) => ({ round, ...(await getCurrentForm(round.id)) })));
  for await (const batch of iterateBatches(scope, (query) => db.applicant.findMany({ ...query, include })))
    for (const applicant of batch)
      for (const { round, weights } of forms) {
        const role = scope.rolesById.get(applicant.roleId);
        for (const scorecard of filterVisibleScorecards(scope.actor, applicant.assignments, round).cards)
          if (scorecard.submittedAt) yield { applicant, role, round, scorecard, weights };
      }
}

/** Returns the header row and the data rows of `table`. An access error is thrown here, before any row is read. */
export async function exportRows(
  actor: Actor | undefined,
  cycleId: string,
  table: "decisions" | "ratings",
  locale: Language,
): Promise<AsyncIterable<Row>> {
  authorize(actor, "export");
  authorizeUnmasked(actor);
  const rolesById = new Map((await listAccessibleRoles(actor, cycleId)).map((role) => [role.id, role]));
  const scope = { actor, cycleId, rolesById, rounds: await listRounds(cycleId) };
  await writeAuditEvent(actor, "exported", table, { cycleId });
  if (table === "decisions") return generateRows(buildDecisionColumns(locale, actor.timeZone), iterateDecisions(scope));
  const competencies = listAllCompetencies(await listTalentVersions(cycleId));
  return generateRows(buildRatingColumns(locale, competencies, actor.timeZone), iterateRatings(scope));
}
