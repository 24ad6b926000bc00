import { z } from "zod";
import { createEssayView, type Essay } from "#engines/essay/essay";
import { getSentenceNumbers, getSentencesByNumber } from "#engines/essay/sentence-numbers";
import { type GroundTruth, type LabelSubject, subjectSchema, truthSchema } from "#engines/quality/outputs";
import { filterOccurringTerms } from "#engines/stages/summary/keywords";
import type { Competency } from "#engines/talent/talent-model";
import { buildApplicantAccessFilter, listAccessibleRoles } from "#lib/core/access/access-scope";
import { type Actor, authorize } from "#lib/core/access/permissions";
import { maskStoredRevision } from "#lib/core/applicants/applicant-masks";
import { writeAuditedChange, writeDeduplicatedAuditEvent } from "#lib/core/audit/audit";
import { getTalentVersion } from "#lib/features/talent/versions";
import { db } from "#lib/platform/db/client";
import { Prisma } from "#lib/platform/db/generated/client";
import { requireFound } from "#lib/platform/errors/require-found";
import { UserError } from "#lib/platform/errors/user-error";

/**
 * The data sent to a labeller. It excludes the judge's verdict and the sampling source, which would bias the answer.
 */
export interface LabelTask {
  id: string;
  subject: LabelSubject;
  /** The masked view. */
  essay: Pick<Essay, "role" | "language" | "answers">;
  competency?: Pick<Competency, "name" | "definition">;
}

export interface LabelQueue {
  pendingCount: number;
  answeredCount: number;
  /** The id of the most recently answered label, for `retractLabelAnswer`. */
  lastId?: string;
}

export const answerSchema = z.object({ id: z.uuid(), /** Null skips the item. */ truth: truthSchema.nullable() });
export type LabelAnswer = z.infer<typeof answerSchema>;

const buildOwnLabelFilter = (actor: Actor): Prisma.LabelWhereInput => ({
  labellerId: actor.id,
  result: { applicant: { optedOut: false, ...buildApplicantAccessFilter(actor) } },
});
const WITH_TEXT = {
  result: {
    select: { revision: true, applicant: { include: { cycle: true } }, run: { select: { talentModelId: true } } },
  },
} as const;

const getMaskedEssay = ({
  result: { revision, applicant },
}: Prisma.LabelGetPayload<{ include: typeof WITH_TEXT }>): Essay =>
  createEssayView(maskStoredRevision(revision, applicant, applicant.cycle.blind), "masked");

export async function getLabelQueue(actor: Actor | undefined, cycleId: string): Promise<LabelQueue> {
  authorize(actor, "inspect");
  await listAccessibleRoles(actor, cycleId);
  const where = { cycleId, ...buildOwnLabelFilter(actor) };
  const [{ _count }, lastAnswered] = await Promise.all([
    db.label.aggregate({ where, _count: { _all: true, answeredAt: true } }),
    db.label.findFirst({
      where: { ...where, answeredAt: { not: null } },
      orderBy: { answeredAt: "desc" },
      select: { id: true },
    }),
  ]);
  return { pendingCount: _count._all - _count.answeredAt, answeredCount: _count.answeredAt, lastId: lastAnswered?.id };
}

export async function getLabelTask(actor: Actor | undefined, cycleId: string): Promise<LabelTask | undefined> {
  authorize(actor, "inspect");
  const where = { cycleId, answeredAt: null, ...buildOwnLabelFilter(actor) };
  const label = await db.label.findFirst({ where, orderBy: { id: "asc" }, include: WITH_TEXT });
  if (!label) return undefined;
  await writeDeduplicatedAuditEvent(actor, "viewed", "label", { cycleId, applicantId: label.applicantId });
  const subject = subjectSchema.parse(label.subject);
  const { role, language, answers } = getMaskedEssay(label);
  const { competencies } = (await getTalentVersion(label.result.run.talentModelId)).content;
  const competency = competencies.find(({ id }) => subject.kind === "evidence" && id === subject.competency);
  return { id: label.id, subject, essay: { role, language, answers }, competency };
}

function normalizeTruth(subject: LabelSubject, truth: GroundTruth, essay: Essay): GroundTruth {
  if (subject.kind === "evidence")
    return getSentenceNumbers(getSentencesByNumber(essay, z.array(z.int()).parse(truth)));
  if (subject.kind !== "keywords") return z.boolean().parse(truth);
  const sentences = essay.answers[subject.answer]?.sentences ?? [];
  const terms = z.array(z.string().normalize()).parse(truth);
  const missingTerm = terms.find((term) => !filterOccurringTerms([term], sentences).length);
  if (missingTerm !== undefined) throw new UserError("notAKeyword", { term: missingTerm });
  return filterOccurringTerms(terms, sentences);
}

export async function saveLabelAnswer(actor: Actor | undefined, { id, truth }: LabelAnswer): Promise<void> {
  authorize(actor, "inspect");
  const label = requireFound(
    await db.label.findFirst({ where: { id, ...buildOwnLabelFilter(actor) }, include: WITH_TEXT }),
  );
  const essay = getMaskedEssay(label);
  const normalizedTruth =
    truth === null ? Prisma.DbNull : normalizeTruth(subjectSchema.parse(label.subject), truth, essay);
  await writeAuditedChange(
    actor,
    "label",
    { cycleId: label.cycleId, applicantId: label.applicantId },
    db.label.update({ where: { id }, data: { truth: normalizedTruth, answeredAt: new Date() } }),
  );
}

export async function retractLabelAnswer(actor: Actor | undefined, id: string): Promise<void> {
  authorize(actor, "inspect");
  const { cycleId, applicantId } = requireFound(
    await db.label.findFirst({ where: { id, ...buildOwnLabelFilter(actor) } }),
  );
  await writeAuditedChange(
    actor,
    "label",
    { cycleId, applicantId, detail: { retracted: true } },
    db.label.update({ where: { id }, data: { truth: Prisma.DbNull, answeredAt: null } }),
  );
}
