import { z } from "zod";
import { getSentenceNumbers, getSentencesByNumber } from "#engines/essay/sentence-numbers";
import { checkCitations, isExperience, sentenceNumberSchema } from "#engines/grounding/citations";
import { createRedraftGraph, getRetryTemperature, toRefusalsField } from "#engines/grounding/redraft-graph";
import { createViolationIf } from "#engines/grounding/violation";
import { waitForAll } from "#engines/model/wait-for-all";
import type { Evidence } from "#engines/result/analysis";
import type { StageContext } from "#engines/result/context";
import { limitToSentences } from "#engines/result/limit-to-sentences";
import { createFallbackPart, createModelPart } from "#engines/result/part";
import { buildPartId } from "#engines/result/part-id";
import { type Competency, getRoleCompetencies } from "#engines/talent/talent-model";
import { escapeUntrustedText } from "#prompts/application";
import { evidencePrompt } from "#prompts/evidence";
import { findCueSentences } from "./cue-sentences.ts";

const MAX_SENTENCES = 4;
const schema = z.array(sentenceNumberSchema).max(MAX_SENTENCES);

const selectEvidenceSentences = createRedraftGraph<Competency, number[]>({
  maxAttempts: 3,
  draft: ({ essay, completeBatch }, items, attempt) =>
    completeBatch(
      { prompt: evidencePrompt.renderTask({}), temperature: getRetryTemperature(0, attempt), attempt },
      items.map(({ subject, feedback }) => ({
        key: subject.id,
        part: buildPartId("evidence", subject.id),
        line: evidencePrompt.renderItem({
          definition: escapeUntrustedText(subject.definition[essay.language]),
          feedback,
        }),
        schema,
        maxReplyTokens: 30,
      })),
    ),
  check({ essay }, _competency, numbers, acceptedDrafts) {
    // Reject a list that repeats across competencies, which is a failure mode of small models.
    const repeatCount = acceptedDrafts.filter((other) => other.join() === numbers.join()).length;
    const isRepeatedList = numbers.length > 1 && repeatCount > 1 && essay.sentences.length > 2 * MAX_SENTENCES;
    return [
      ...checkCitations(essay, numbers),
      ...createViolationIf(isRepeatedList, "duplicate", "Those sentences were given for other competencies too."),
    ];
  },
});

export async function findEvidence(context: StageContext, reusedParts: Evidence[]): Promise<Evidence[]> {
  const { essay, talent } = context;
  const competencies = getRoleCompetencies(talent, essay.role);
  const pendingCompetencies = competencies.filter(({ id }) => !reusedParts.some(({ competency }) => competency === id));
  const newParts = (await selectWithOverflowFallback(context, pendingCompetencies)).map((result) => {
    const id = buildPartId("evidence", result.subject.id);
    const part = result.fallbackCause
      ? createFallbackPart(id, result.fallbackCause, { sentences: [] }, () => ({
          sentences: getSentenceNumbers(findCueSentences(essay, result.subject, MAX_SENTENCES)),
        }))
      : {
          ...createModelPart(id, result.provenance),
          sentences: getSentenceNumbers(getSentencesByNumber(essay, result.value).filter(isExperience)),
        };
    return { ...part, ...toRefusalsField(result), competency: result.subject.id };
  });
  return competencies.flatMap(
    ({ id }) => [...reusedParts, ...newParts].find(({ competency }) => competency === id) ?? [],
  );
}

/**
 * If the essay exceeds the context window, searches each answer separately and merges the results. A competency falls
 * back if any of its searches does.
 */
async function selectWithOverflowFallback(
  context: StageContext,
  competencies: Competency[],
): ReturnType<typeof selectEvidenceSentences> {
  const results = await selectEvidenceSentences(context, competencies);
  const overflowed = results.filter(({ fallbackCause }) => fallbackCause === "too-long").map(({ subject }) => subject);
  const answers = context.essay.answers.filter(({ sentences }) => sentences.length);
  if (!overflowed.length || answers.length < 2) return results;
  const searches = await waitForAll(
    answers.map(({ sentences }) => selectEvidenceSentences(limitToSentences(context, sentences), overflowed)),
  );
  return results.map((result) => {
    const answerResults = searches.flat().filter(({ subject }) => subject === result.subject);
    const merged = answerResults.find(({ fallbackCause }) => fallbackCause) ?? answerResults[0] ?? result;
    if (!answerResults.length || merged.fallbackCause) return merged;
    // Interleave the answers' results by rank.
    const ranked = answerResults
      .flatMap(({ value = [] }) => value.map((number, rank) => ({ number, rank })))
      .sort((a, b) => a.rank - b.rank);
    return { ...merged, value: ranked.slice(0, MAX_SENTENCES).map(({ number }) => number) };
  });
}
