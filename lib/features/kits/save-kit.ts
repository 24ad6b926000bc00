import { z } from "zod";
import { createEssayView } from "#engines/essay/essay";
import { createTextMasker, maskRevision } from "#engines/masking/masker";
import { createBatchCompleter } from "#engines/model/batch-completer";
import { findProhibitedTopic } from "#engines/policy/rules";
import { screenQuestions, type Verdict } from "#engines/policy/screen";
import { getProhibitedCategories } from "#engines/talent/talent-model";
import { type Actor, authorize } from "#lib/core/access/permissions";
import { parseIdentity } from "#lib/core/applicants/applicant-masks";
import { daySchema, parseDay } from "#lib/core/applicants/days";
import { roundKeySchema } from "#lib/core/applicants/filter";
import { type LoadedApplicant, loadApplicant } from "#lib/core/applicants/load-applicant";
import { writeAuditEvent } from "#lib/core/audit/audit";
import { createPostgresJournal } from "#lib/features/runs/postgres-journal";
import { getCurrentTalent } from "#lib/features/talent/versions";
import { db } from "#lib/platform/db/client";
import { UserError } from "#lib/platform/errors/user-error";
import { withInteractiveModel } from "#lib/platform/model/with-interactive-model";
import { getKit } from "./get-kit.ts";
import { KIT_LIMITS } from "./limits.ts";
import { kitQuestionSchema, listQuestionTexts, parseStoredQuestions, toStoredQuestion } from "./stored-questions.ts";
import { partitionKitQuestions } from "./withhold-questions.ts";

export const kitEditSchema = z.object({
  applicantId: z.uuid(),
  round: roundKeySchema.optional(),
  baseVersion: z.int(),
  day: daySchema.nullable(),
  questions: z.array(kitQuestionSchema).max(KIT_LIMITS.questionCount),
});

export type KitEdit = z.infer<typeof kitEditSchema>;

/**
 * Saves a kit and returns its new version. Throws `prohibitedQuestion` if new text fails the policy filter, and
 * `changedMeanwhile` if `baseVersion` is stale.
 */
export async function saveKit(
  actor: Actor | undefined,
  { applicantId, round, baseVersion, day, questions }: KitEdit,
): Promise<number> {
  authorize(actor, "review");
  const kit = await getKit(actor, applicantId, { round });
  const key = { applicantId, roundId: kit.round.id };
  if (kit.version !== baseVersion) throw new UserError("changedMeanwhile");
  const applicant = await loadApplicant(actor, { id: applicantId }, "kit", { blind: kit.round.blind });
  const checkedTexts = new Set([...kit.personal, ...kit.suggestions].flatMap(listQuestionTexts));
  await assertQuestionsAllowed(
    applicant,
    questions.flatMap(listQuestionTexts).filter((text) => !checkedTexts.has(text)),
  );

  const saved = await db.kit.findFirst({ where: { ...key, version: kit.version } });
  const stored = parseStoredQuestions(saved?.questions);
  const view = { readerId: actor.id, maskText: applicant.maskText };
  const restoredQuestions = questions.map((question) =>
    toStoredQuestion(
      question,
      stored.find(({ key }) => key === question.key),
      view,
    ),
  );
  // The builder does not show withheld questions, so their absence from `questions` is not a removal.
  const { withheld } = await partitionKitQuestions(applicant.row, stored);
  const retainedQuestions = withheld.filter((question) => !questions.some((other) => other.key === question.key));
  const data = {
    day: parseDay(day),
    questions: [...restoredQuestions, ...retainedQuestions],
    version: baseVersion + 1,
  };
  await db.$transaction(async (tx) => {
    const { count } = baseVersion
      ? await tx.kit.updateMany({ where: { ...key, version: baseVersion }, data })
      : await tx.kit.createMany({ data: { ...key, ...data }, skipDuplicates: true });
    if (!count) throw new UserError("changedMeanwhile");
    await writeAuditEvent(
      actor,
      "changed",
      "kit",
      { cycleId: kit.cycle.id, applicantId, detail: { round: kit.round.key } },
      tx,
    );
  });
  return data.version;
}

async function assertQuestionsAllowed({ row, cycle, revision }: LoadedApplicant, questions: string[]): Promise<void> {
  if (!questions.length) return;
  const identity = parseIdentity(row);
  const masked = questions.map(createTextMasker(revision, identity));
  const categories = getProhibitedCategories((await getCurrentTalent(row.cycleId)).content);
  const essay = createEssayView(maskRevision(revision, identity, cycle.blind), "masked");
  const verdicts = await withInteractiveModel(async (model) => {
    const session = { journal: createPostgresJournal(row.id) };
    const completeBatch = await createBatchCompleter(row.optedOut ? undefined : model, essay, session);
    return screenQuestions(completeBatch, masked, categories, 1);
  });
  for (const [index, question] of questions.entries()) {
    const { category: modelCategory, failureReason } = verdicts.get(masked[index] as string) as Verdict;
    // The rules also run on the unmasked text, because a mask can hide a prohibited word.
    const category = modelCategory ?? findProhibitedTopic(question, categories);
    if (category) throw new UserError("prohibitedQuestion", { question, topic: category.id });
    // If no model is configured, only the rules apply.
    if (failureReason && failureReason !== "no-model") throw new UserError("screeningFailed");
  }
}
