import { z } from "zod";
import { createEssayView } from "#engines/essay/essay";
import { revisionSchema } from "#engines/essay/revision";
import { analysisSchema, type Screening } from "#engines/result/analysis";
import type { Criterion } from "#engines/stages/screening/rubric";
import { type Actor, can } from "#lib/core/access/permissions";
import type { LoadedApplicant } from "#lib/core/applicants/load-applicant";
import { AWAITING_APPROVAL_FILTER } from "#lib/core/applicants/screening-filters";
import { db } from "#lib/platform/db/client";
import type { Prisma, Role, ScreeningCase } from "#lib/platform/db/generated/client";
import type { Choice } from "#lib/platform/db/generated/enums";
import type { ErrorCode } from "#lib/platform/errors/user-error";
import type { ApprovalState } from "./approval-graph.ts";
import { getRubricCriteria } from "./rubric-versions.ts";
import { signOffSchema } from "./sign-off-record.ts";

export interface VisibleCase
  extends ApprovalState,
    Pick<Screening, "contradictions" | "brief" | "challenge" | "escalations"> {
  findings: (Omit<Screening["criteria"][number], "precedents"> & Pick<Criterion, "text" | "required">)[];
  resultId: string;
  /** The error code that a sign-off by this actor would fail with, if any. */
  refusal?: ErrorCode;
  /** The title of the role whose criteria were signed, if the applicant has since moved to another role. */
  previousRole?: string;
  ownView: Choice | null;
  /** `hidden` until the actor has recorded a pre-decision, or the case is closed. */
  suggestion: Choice | "hidden" | null;
}

type CaseSource = Pick<LoadedApplicant, "row" | "analysis" | "resultId" | "revisionId">;
type LoadedCase = Omit<ScreeningCase, "signOffs"> & ApprovalState & { resultId: string; screening: Screening };

/**
 * Loads the applicant's case, if any. After the first sign-off it uses the result that was signed, not the latest one.
 */
export async function loadCase({ row, analysis, resultId, revisionId }: CaseSource): Promise<LoadedCase | undefined> {
  const stored = await db.screeningCase.findUnique({ where: { applicantId: row.id } });
  if (!stored) return undefined;
  const signOffs = z.array(signOffSchema).parse(stored.signOffs);
  const signedResult = signOffs[0] && (await db.result.findUniqueOrThrow({ where: { id: signOffs[0].resultId } }));
  const screening = signedResult ? analysisSchema.parse(signedResult.analysis).screening : analysis?.screening;
  const baseCase = { ...stored, signOffs, resultId: signedResult?.id ?? (resultId as string) };
  if (!screening || !signedResult || signedResult.revisionId === revisionId)
    return screening && { ...baseCase, screening };
  return { ...baseCase, screening: await removeStaleCitations(screening, signedResult.revisionId, revisionId) };
}

/** Keeps only the citations whose number refers to the same sentence in both revisions. */
async function removeStaleCitations(screening: Screening, ...revisionIds: [string, string]): Promise<Screening> {
  const [first, second] = (await db.revision.findMany({ where: { id: { in: revisionIds } } })).map(
    (revision) => createEssayView(revisionSchema.parse(revision), "stored").sentences,
  );
  const isUnchanged = (number: number): boolean => first?.[number - 1]?.text === second?.[number - 1]?.text;
  return JSON.parse(JSON.stringify(screening), (key, value) => (key === "cites" ? value.filter(isUnchanged) : value));
}

/** False once the case is closed, or is bypassed by a direct decision, an opt-out or turning screening off. */
export const isAwaitingApproval = async (applicantId: string, tx: Prisma.TransactionClient = db): Promise<boolean> =>
  (await tx.applicant.count({ where: { id: applicantId, ...AWAITING_APPROVAL_FILTER } })) > 0;

/**
 * Returns the error code that prevents `actor` from signing, or undefined. The first sign-off requires a screening
 * under the current rubric. An escalation requires a senior reviewer other than the first signer.
 */
export function getSignOffError(
  actor: Actor,
  role: Role,
  { gate, signOffs }: ApprovalState,
  { rubricId }: Screening,
): ErrorCode | undefined {
  if (gate === "closed" || !role.rubricId) return "changedMeanwhile";
  if (gate === "signOff") return rubricId === role.rubricId ? undefined : "screenAgain";
  const isSenior = actor.role === "admin" || role.seniorIds.includes(actor.id);
  return isSenior && signOffs[0]?.reviewerId !== actor.id ? undefined : "seniorNeeded";
}

/** Returns each criterion's finding, with the criterion's text and without precedent data. */
export async function buildCriterionFindings(screening: Screening): Promise<VisibleCase["findings"]> {
  const criteria = await getRubricCriteria(screening.rubricId);
  return screening.criteria.map(({ precedents: _precedents, ...finding }, index) => ({
    ...finding,
    text: criteria[index]?.text ?? "",
    required: criteria[index]?.required ?? false,
  }));
}

/**
 * Returns the applicant's case without precedent data. Returns undefined if there is none, or if `actor` lacks
 * `decide`.
 */
export async function getVisibleCase(actor: Actor, source: CaseSource): Promise<VisibleCase | undefined> {
  // A signed case outlives its revision. After an opt-out, only the appeal and calls pages get `analysis`.
  const loaded = can(actor, "decide") && (source.analysis || !source.row.optedOut) && (await loadCase(source));
  if (!loaded) return undefined;
  const { applicantId, gate, signOffs, resultId, screening } = loaded;
  const [preDecision, role, findings, isOpen, screenedRole] = await Promise.all([
    db.reviewerPreDecision.findFirst({ where: { applicantId, reviewerId: actor.id } }),
    db.role.findUniqueOrThrow({ where: { id: source.row.roleId } }),
    buildCriterionFindings(screening),
    isAwaitingApproval(applicantId),
    db.role.findFirst({ where: { rubrics: { some: { id: screening.rubricId } } } }),
  ]);
  if (!isOpen && gate === "signOff") return undefined;
  const step = (role.suggests && screening.suggestion?.step) || null;
  const { contradictions, brief, challenge, escalations } = screening;
  return {
    ...{ gate, signOffs, resultId, contradictions, brief, challenge, escalations },
    findings,
    refusal: isOpen ? getSignOffError(actor, role, loaded, screening) : "changedMeanwhile",
    previousRole: screenedRole?.id === role.id ? undefined : screenedRole?.title,
    ownView: preDecision?.choice ?? null,
    suggestion: gate === "closed" ? loaded.suggestion : step && !preDecision ? "hidden" : step,
  };
}
