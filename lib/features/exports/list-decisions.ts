import { z } from "zod";
import { revisionSchema } from "#engines/essay/revision";
import { createTextMasker } from "#engines/masking/masker";
import { buildApplicantAccessFilter, listAccessibleRoles } from "#lib/core/access/access-scope";
import { type Actor, authorize } from "#lib/core/access/permissions";
import { parseIdentity } from "#lib/core/applicants/applicant-masks";
import { getViewCode } from "#lib/core/applicants/applicant-view";
import { getReadAuditAction, resolveView } from "#lib/core/applicants/resolve-view";
import { writeDeduplicatedAuditEvent } from "#lib/core/audit/audit";
import { toDocumentedChoice } from "#lib/core/rounds/choices";
import { db } from "#lib/platform/db/client";
import { Choice, DecisionChoice } from "#lib/platform/db/generated/enums";

export const exportedDecisionSchema = z.object({
  decisionId: z.uuid(),
  applicantId: z.uuid(),
  id: z.string().describe("The applicant's id in your system."),
  round: z.string().describe("The round's key."),
  choice: z
    .enum(Choice)
    .describe("`hold` also covers a waitlisted applicant, and `decline` one who withdrew or did not show up."),
  status: z.enum(DecisionChoice).describe("The exact decision."),
  reason: z.string(),
  override: z.boolean().describe("Declined with no current rating or score."),
  decidedBy: z.string(),
  decidedAt: z.iso.datetime(),
});
type ExportedDecision = z.infer<typeof exportedDecisionSchema>;

/**
 * Returns a page of decisions, oldest first. `decideApplicants` sets `createdAt` under the cycle's lock, so a new
 * decision never sorts before one that was already returned.
 */
export async function listDecisions(
  actor: Actor | undefined,
  cycleId: string,
  { after, limit }: { after?: [decidedAt: string, decisionId: string]; limit: number },
): Promise<{ decisions: ExportedDecision[]; more: boolean }> {
  authorize(actor, "export");
  await listAccessibleRoles(actor, cycleId);
  const view = resolveView(actor);
  const masked = view === "masked";
  const rows = await db.decision.findMany({
    where: {
      applicant: { cycleId, ...buildApplicantAccessFilter(actor) },
      OR: after && [{ createdAt: { gt: after[0] } }, { createdAt: after[0], id: { gt: after[1] } }],
    },
    include: {
      applicant: { include: { revisions: masked && { orderBy: { version: "desc" }, take: 1 } } },
      author: { select: { name: true } },
      round: { select: { key: true } },
    },
    orderBy: [{ createdAt: "asc" }, { id: "asc" }],
    take: limit + 1,
  });
  if (rows.length) await writeDeduplicatedAuditEvent(actor, getReadAuditAction(view), "decisions", { cycleId });
  const decisions = rows.slice(0, limit).map(({ id, applicantId, applicant, round, choice, reason, ...row }) => ({
    decisionId: id,
    applicantId,
    id: getViewCode(applicant, view),
    round: round.key,
    choice: toDocumentedChoice(choice),
    status: choice,
    reason: masked
      ? createTextMasker(revisionSchema.parse(applicant.revisions[0]), parseIdentity(applicant))(reason)
      : reason,
    override: row.override,
    decidedBy: row.author.name,
    decidedAt: row.createdAt.toISOString(),
  }));
  return { decisions, more: rows.length > limit };
}
