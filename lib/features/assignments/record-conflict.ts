import { z } from "zod";
import { buildAssignmentFilter } from "#lib/core/access/access-scope";
import { type Actor, authorize } from "#lib/core/access/permissions";
import { roundKeySchema } from "#lib/core/applicants/filter";
import { requireApplicantRound } from "#lib/core/applicants/select-applicants";
import { writeAuditEvent } from "#lib/core/audit/audit";
import { lockOpenRound } from "#lib/core/rounds/round";
import { lockEntries, syncEntries } from "#lib/core/rounds/sync-entries";
import { db } from "#lib/platform/db/client";
import { createUserTextSchema } from "#lib/platform/db/text";
import { requireFound } from "#lib/platform/errors/require-found";

export const conflictSchema = z.object({
  applicantId: z.uuid(),
  round: roundKeySchema,
  reason: createUserTextSchema(1000).trim().min(1),
});

/**
 * Unassigns `actor` from the applicant in every round, and prevents any later assignment to them. Their ratings in
 * open rounds stop counting, and stay on record.
 */
export async function recordConflictOfInterest(
  actor: Actor | undefined,
  { applicantId, round: roundKey, reason }: z.infer<typeof conflictSchema>,
): Promise<void> {
  authorize(actor, "review");
  const { id: roundId, cycleId, key } = await requireApplicantRound(actor, applicantId, roundKey);
  await db.$transaction(async (tx) => {
    await lockOpenRound(tx, roundId);
    await lockEntries(tx, [applicantId]);
    requireFound(await tx.assignment.count({ where: { applicantId, roundId, ...buildAssignmentFilter(actor) } }));
    const where = { applicantId, reviewerId: actor.id };
    await tx.assignment.updateMany({ where, data: { assignedAt: null } });
    await tx.assignment.updateMany({
      where: { ...where, round: { state: "open" } },
      data: { conflict: reason, conflictAt: new Date(), submissionId: null, outdatedBy: null },
    });
    await syncEntries(tx, cycleId, [applicantId]);
    const detail = { round: key, steppedAside: true };
    await writeAuditEvent(actor, "changed", "assignment", { cycleId, applicantId, detail }, tx);
  });
}
