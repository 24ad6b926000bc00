import { z } from "zod";
import type { Actor } from "#lib/core/access/permissions";
import type { Card } from "#lib/core/applicants/scorecard";
import { writeAuditEvent } from "#lib/core/audit/audit";
import type { Round } from "#lib/core/rounds/round";
import { syncEntries } from "#lib/core/rounds/sync-entries";
import type { Prisma } from "#lib/platform/db/generated/client";
import { requireFound } from "#lib/platform/errors/require-found";
import { UserError } from "#lib/platform/errors/user-error";

/** The versions that were on the reviewer's screen. */
export const viewedVersionsSchema = z.object({
  revisionId: z.uuid(),
  resultId: z.uuid().nullable(),
  talentModelId: z.uuid(),
  formId: z.uuid(),
});
export type ViewedVersions = z.infer<typeof viewedVersionsSchema>;

interface NewSubmission extends ViewedVersions {
  applicantId: string;
  round: Round;
  card: Card;
  revisionHash: string;
}

/** Appends a submission and makes it the one that counts. The caller must hold the locks of the round and the entries. */
export async function appendSubmission(
  tx: Prisma.TransactionClient,
  actor: Actor,
  { applicantId, round, card, ...viewed }: NewSubmission,
): Promise<void> {
  const { id: roundId, cycleId } = round;
  const overall = card.overall.rating;
  if (overall === null) throw new UserError("overallNeeded");
  // The ids come from the browser, so each must belong to this applicant, round or cycle.
  const result = viewed.resultId ? { some: { id: viewed.resultId, revisionId: viewed.revisionId } } : undefined;
  requireFound(
    await tx.roundEntry.count({
      where: {
        applicantId,
        roundId,
        isActive: true,
        round: { forms: { some: { id: viewed.formId } } },
        applicant: { results: result, cycle: { talentModels: { some: { id: viewed.talentModelId } } } },
      },
    }),
  );

  const key = { applicantId, roundId, reviewerId: actor.id };
  const { _max } = await tx.scorecardSubmission.aggregate({ where: key, _max: { version: true } });
  const version = (_max.version ?? 0) + 1;
  const { id: submissionId } = await tx.scorecardSubmission.create({
    data: { ...key, ...viewed, version, overall, content: { ...card } as object },
    select: { id: true },
  });
  await tx.assignment.updateMany({ where: key, data: { submissionId, outdatedBy: null } });
  await syncEntries(tx, cycleId, [applicantId]);
  const detail = { round: round.key, submitted: true, amended: version > 1, submissionId };
  await writeAuditEvent(actor, "changed", "scorecard", { cycleId, applicantId, detail }, tx);
}
