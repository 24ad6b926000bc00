import { analysisSchema } from "#engines/result/analysis";
import { isModelWritten } from "#engines/result/part";
import { db } from "#lib/platform/db/client";
import type { Applicant } from "#lib/platform/db/generated/client";
import { isModelQuestionKey } from "./model-question-key.ts";
import { type KitQuestion, listQuestionTexts } from "./stored-questions.ts";

/**
 * Splits a kit's stored questions. After an opt-out, `withheld` has those that were picked from the model's sets, or
 * that have a line copied from one. They stay stored, and return if the opt-out is withdrawn.
 */
export async function partitionKitQuestions<T extends KitQuestion>(
  { id: applicantId, optedOut }: Applicant,
  questions: T[],
): Promise<{ visible: T[]; withheld: T[] }> {
  if (!optedOut || !questions.length) return { visible: questions, withheld: [] };
  const results = await db.result.findMany({ where: { applicantId }, select: { analysis: true } });
  const modelTexts = new Set(
    results
      .flatMap(({ analysis }) => analysisSchema.parse(analysis).questions.filter(isModelWritten))
      .flatMap(({ main, probes, followups }) => [main, ...probes, ...followups]),
  );
  const { visible = [], withheld = [] } = Object.groupBy(questions, (question) =>
    isModelQuestionKey(question.key) || listQuestionTexts(question).some((text) => modelTexts.has(text))
      ? "withheld"
      : "visible",
  );
  return { visible, withheld };
}
