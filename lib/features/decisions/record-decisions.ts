import type { Actor } from "#lib/core/access/permissions";
import { buildAuditRow, writeAuditEventPerApplicant } from "#lib/core/audit/audit";
import { lockOpenRound, type Round } from "#lib/core/rounds/round";
import { lockEntries, syncEntries } from "#lib/core/rounds/sync-entries";
import { buildEventInsert } from "#lib/features/webhooks/queue-event";
import { Prisma } from "#lib/platform/db/generated/client";
import type { DecisionChoice } from "#lib/platform/db/generated/enums";
import { UserError } from "#lib/platform/errors/user-error";

interface DecisionBatch {
  round: Round;
  ids: string[];
  /** The subset of `ids` that is declined with no current rating or score. */
  unratedIds: string[];
  choice: DecisionChoice;
  reason: string;
}

/** The `DecisionBasis` of entry `e`, for applicant `a`, role `r`, company `c` and latest revision `v`. */
const BASIS_SQL = Prisma.sql`jsonb_build_object(
  'revisionId', v.id,
  'resultId', (SELECT id FROM "Result" WHERE "revisionId" = v.id AND NOT a."optedOut" ORDER BY version DESC LIMIT 1),
  'talentModelId', (SELECT id FROM "TalentModel" WHERE "cycleId" = a."cycleId" ORDER BY version DESC LIMIT 1),
  'submissionIds', coalesce(submissions.ids, '{}'),
  'outdatedSubmissionIds', coalesce(submissions.outdated_ids, '{}'),
  'annotationIds', ARRAY(
    SELECT id FROM "Annotation" WHERE "revisionId" = v.id AND "retractedAt" IS NULL AND NOT a."optedOut"
      AND kind NOT IN ('helpful', 'unhelpful') ORDER BY "createdAt"),
  'flags', ARRAY(
    SELECT jsonb_build_object('kind', kind, 'answer', answer, 'sentences', sentences, 'verdict', verdict)
    FROM "Flag" WHERE "applicantId" = a.id ORDER BY answer, kind),
  'score', e.score, 'optedOut', a."optedOut", 'role', r.title, 'company', c.name, 'isReconstructed', false,
  'name', a.name, 'roundName', (SELECT name FROM "Round" WHERE id = e."roundId"))`;

export async function assertNoConflictOfInterest(
  tx: Prisma.TransactionClient,
  actor: Actor,
  applicantIds: string[],
): Promise<void> {
  const conflicts = await tx.assignment.findMany({
    where: { reviewerId: actor.id, conflict: { not: null } },
    select: { applicantId: true },
  });
  if (!new Set(conflicts.map(({ applicantId }) => applicantId)).isDisjointFrom(new Set(applicantIds)))
    throw new UserError("steppedAside");
}

/**
 * Inserts a decision for each of `ids`, with its basis, audit event and webhook events. The caller must hold the
 * cycle's lock. Throws if the round is closed, or if an applicant would enter or leave a later closed round.
 */
export async function recordDecisions(
  tx: Prisma.TransactionClient,
  author: Pick<Actor, "id" | "key">,
  { round, ids, unratedIds, choice, reason }: DecisionBatch,
): Promise<void> {
  const { id: roundId, cycleId, key } = round;
  await lockOpenRound(tx, roundId);
  await lockEntries(tx, ids);
  const events = Prisma.sql`
    SELECT ${cycleId}::uuid, "applicantId", jsonb_build_object('type', 'decision.recorded', 'data', jsonb_build_object(
      'cycleId', ${cycleId}::uuid, 'decisionId', id, 'applicantId', "applicantId", 'round', ${key}::text))
    FROM decisions`;
  await tx.$executeRaw`
    WITH entries AS (
      UPDATE "RoundEntry" SET choice = ${choice}::"DecisionChoice", "outdatedBy" = NULL,
        override = "applicantId" IN (SELECT unnest(${unratedIds}::uuid[]))
      WHERE "roundId" = ${roundId}::uuid AND "applicantId" = ANY(${ids}::uuid[]) RETURNING *
    ), decisions AS (
      INSERT INTO "Decision" (id, "applicantId", "roundId", choice, reason, override, basis, "authorId", "createdAt")
      SELECT gen_random_uuid(), a.id, e."roundId", e.choice, ${reason}, e.override, ${BASIS_SQL}, ${author.id}, statement_timestamp()
      FROM entries e JOIN "Applicant" a ON a.id = e."applicantId"
        JOIN "Role" r ON r.id = a."roleId" JOIN "Company" c ON c.id = r."companyId",
        LATERAL (SELECT id FROM "Revision" WHERE "applicantId" = a.id ORDER BY version DESC LIMIT 1) v,
        LATERAL (
          SELECT array_agg("submissionId" ORDER BY "reviewerId") AS ids,
            array_agg("submissionId" ORDER BY "reviewerId") FILTER (WHERE "outdatedBy" IS NOT NULL) AS outdated_ids
          FROM "Assignment" WHERE "applicantId" = a.id AND "roundId" = e."roundId" AND "submissionId" IS NOT NULL
        ) submissions
      RETURNING id, "applicantId"
    )
    ${buildEventInsert(events)}`;
  await syncEntries(tx, cycleId, ids);
  const auditRow = buildAuditRow(author, "decided", "applicant", { cycleId, detail: { round: key } });
  await writeAuditEventPerApplicant(tx, ids, auditRow);
}
