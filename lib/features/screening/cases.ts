import { z } from "zod";
import { createEssayView } from "#engines/essay/essay";
import { getSentencesByNumber } from "#engines/essay/sentence-numbers";
import { MASKER_VERSION } from "#engines/masking/masker";
import { analysisSchema, type Screening, VERDICTS } from "#engines/result/analysis";
import { stripIdentity } from "#engines/stages/screening/precedents";
import { requireAccessibleApplicant } from "#lib/core/access/access-scope";
import { type Actor, authorize } from "#lib/core/access/permissions";
import { maskStoredRevision } from "#lib/core/applicants/applicant-masks";
import { loadApplicant } from "#lib/core/applicants/load-applicant";
import { lockCycle } from "#lib/core/applicants/lock-cycle";
import { writeAuditEvent, writeAuditedChange } from "#lib/core/audit/audit";
import { listRounds, lockOpenRound, requireRound } from "#lib/core/rounds/round";
import { assertNoConflictOfInterest, recordDecisions } from "#lib/features/decisions/record-decisions";
import { db } from "#lib/platform/db/client";
import type { Prisma, Role } from "#lib/platform/db/generated/client";
import { Choice } from "#lib/platform/db/generated/enums";
import { createUserTextSchema } from "#lib/platform/db/text";
import { requireFound } from "#lib/platform/errors/require-found";
import { UserError } from "#lib/platform/errors/user-error";
import { type ApprovalState, getApprovalGraph, resumeApprovalGraph } from "./approval-graph.ts";
import { getSignOffError, isAwaitingApproval, loadCase } from "./get-case.ts";
import { getRubricCriteria } from "./rubric-versions.ts";
import type { SignOff } from "./sign-off-record.ts";

export const preDecisionSchema = z.object({ applicantId: z.uuid(), choice: z.enum(Choice) });
export const newSignOffSchema = preDecisionSchema.extend({
  gate: z.enum(["signOff", "escalation"]),
  resultId: z.uuid(),
  reason: createUserTextSchema(2000).trim().min(1),
  verdicts: z.record(z.string().max(20), z.enum(VERDICTS)),
  escalate: z.boolean(),
});
export type NewSignOff = z.infer<typeof newSignOffSchema>;

/**
 * Creates the applicant's case at the `signOff` gate, unless it exists. A concurrent erasure blocks on the new row, so
 * it also deletes the checkpoints.
 */
export async function openCase(applicantId: string): Promise<void> {
  await getApprovalGraph();
  await db.$transaction(async (tx) => {
    if ((await tx.screeningCase.createMany({ data: { applicantId }, skipDuplicates: true })).count)
      await resumeApprovalGraph(applicantId);
  });
}

/**
 * Stores the actor's own choice, which reveals the suggestion to them. It is immutable: later calls do not replace it.
 */
export async function recordPreDecision(
  actor: Actor | undefined,
  { applicantId, choice }: z.infer<typeof preDecisionSchema>,
): Promise<void> {
  authorize(actor, "decide");
  const scope = await requireAccessibleApplicant(actor, { id: applicantId, screeningCase: { isNot: null } });
  await writeAuditedChange(
    actor,
    "screening",
    { ...scope, detail: { preDecision: true } },
    db.reviewerPreDecision.createMany({ data: { applicantId, reviewerId: actor.id, choice }, skipDuplicates: true }),
  );
}

export async function submitSignOff(
  actor: Actor | undefined,
  { applicantId, gate, escalate, ...signOffInput }: NewSignOff,
): Promise<void> {
  authorize(actor, "decide");
  const applicant = await loadApplicant(actor, { id: applicantId, optedOut: false });
  const { row } = applicant;
  const { screening, resultId } = requireFound(await loadCase(applicant));
  if (resultId !== signOffInput.resultId) throw new UserError("changedMeanwhile");
  const role = await db.role.findUniqueOrThrow({ where: { id: row.roleId } });
  if (
    role.suggests &&
    screening.suggestion?.step &&
    !(await db.reviewerPreDecision.count({ where: { applicantId, reviewerId: actor.id } }))
  )
    throw new UserError("viewFirst");
  const criteria = await getRubricCriteria(screening.rubricId);
  const hasUnclearRequirement = criteria.some(
    ({ id, required }) => required && signOffInput.verdicts[id] === "unclear",
  );
  const escalations = new Set<SignOff["escalations"][number]>(screening.escalations);
  if (hasUnclearRequirement) escalations.add("unclear");
  if (escalate) escalations.add("asked");
  const record: SignOff = {
    ...signOffInput,
    reviewerId: actor.id,
    reviewer: actor.name,
    at: new Date().toISOString(),
    escalations: gate === "signOff" ? [...escalations] : [],
  };

  await getApprovalGraph();
  const wasRecorded = await db.$transaction(async (tx) => {
    // Serialises concurrent sign-offs. The second one finds that `gate` has changed.
    await lockCycle(tx, row.cycleId);
    if (!(await isAwaitingApproval(applicantId, tx))) return false;
    const approvalState = await syncCaseWithCheckpoint(tx, applicantId);
    if (approvalState.gate !== gate) return false;
    const errorCode = getSignOffError(
      actor,
      await tx.role.findUniqueOrThrow({ where: { id: role.id } }),
      approvalState,
      screening,
    );
    if (errorCode) throw new UserError(errorCode);
    await assertNoConflictOfInterest(tx, actor, [applicantId]);
    // The checkpoint commits separately, so a closed round must be detected before it is written.
    const affectedRounds = (await listRounds(row.cycleId, tx)).slice(0, record.choice === "advance" ? 2 : 1);
    for (const { id } of affectedRounds) await lockOpenRound(tx, id);
    await syncCaseWithCheckpoint(tx, applicantId, record);
    return true;
  });
  if (!wasRecorded) throw new UserError("changedMeanwhile");
}

/**
 * Resumes the approval graph, with `record` if given, and updates the case row to match. The checkpoint commits
 * separately from `tx`, so after a crash the next call records the checkpointed sign-off, once and under its original
 * author.
 */
async function syncCaseWithCheckpoint(
  tx: Prisma.TransactionClient,
  applicantId: string,
  record?: SignOff,
): Promise<ApprovalState> {
  const row = requireFound(
    await tx.screeningCase.findUnique({ where: { applicantId }, include: { applicant: { include: { role: true } } } }),
  );
  const approvalState = await resumeApprovalGraph(applicantId, record);
  const { gate, signOffs } = approvalState;
  const lastSignOff = signOffs.at(-1);
  if (gate === row.gate || !lastSignOff) return approvalState;
  const { cycleId, role } = row.applicant;
  await writeAuditEvent(
    { id: lastSignOff.reviewerId },
    "changed",
    "screening",
    { cycleId, applicantId, detail: { roleId: role.id, passed: row.gate } },
    tx,
  );
  const closingData = gate === "closed" ? await closeCase(tx, applicantId, role, signOffs) : {};
  await tx.screeningCase.update({ where: { applicantId }, data: { gate, signOffs, ...closingData } });
  return approvalState;
}

async function closeCase(
  tx: Prisma.TransactionClient,
  applicantId: string,
  role: Role,
  signOffs: SignOff[],
): Promise<Record<"suggestion" | "choice", Choice | null>> {
  const { reviewerId, resultId, choice, reason, verdicts } = signOffs.at(-1) as SignOff;
  await recordDecisions(
    tx,
    { id: reviewerId },
    { round: await requireRound(role.cycleId, undefined, tx), ids: [applicantId], unratedIds: [], choice, reason },
  );

  const result = await tx.result.findUniqueOrThrow({
    where: { id: resultId },
    include: { revision: true, applicant: true },
  });
  const screening = analysisSchema.parse(result.analysis).screening as Screening;
  // Always applies blind-hiring masks, because a precedent can be used in another cycle that is blind.
  const essay = createEssayView(maskStoredRevision(result.revision, result.applicant, true), "masked");
  const criteria = await getRubricCriteria(screening.rubricId, tx);
  const precedents = screening.criteria.flatMap(({ criterion, cites, verdict: modelVerdict }) => {
    const verdict = verdicts[criterion] ?? modelVerdict;
    const citedText = getSentencesByNumber(essay, cites)
      .map(({ text }) => text)
      .join(" ");
    const text = stripIdentity(citedText, criteria.find(({ id }) => id === criterion)?.text ?? "");
    return verdict === "unjudged" || !text
      ? []
      : [{ applicantId, companyId: role.companyId, criterion, verdict, text, maskerVersion: MASKER_VERSION }];
  });
  await tx.precedent.createMany({ data: precedents });
  return { suggestion: (role.suggests && screening.suggestion?.step) || null, choice };
}
