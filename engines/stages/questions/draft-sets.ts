import { z } from "zod";
import { LANGUAGE_NAMES } from "#engines/essay/language";
import { getSentenceNumbers, getSentencesByNumber } from "#engines/essay/sentence-numbers";
import { normalizeWhitespace } from "#engines/essay/terms";
import { checkCitations, isCitable, sentenceNumberSchema } from "#engines/grounding/citations";
import { createRedraftGraph, getRetryTemperature, toRefusalsField } from "#engines/grounding/redraft-graph";
import { createViolationIf } from "#engines/grounding/violation";
import type { StageContext } from "#engines/result/context";
import { createModelPart } from "#engines/result/part";
import { buildPartId } from "#engines/result/part-id";
import { type Area, getAreaDefinition } from "#engines/talent/talent-model";
import { escapeUntrustedText } from "#prompts/application";
import { questionsPrompt } from "#prompts/questions";
import { checkQuestion, filterValidQuestions } from "./check-question.ts";
import { EMPTY_SET, listQuestions, type PendingSet } from "./pending-set.ts";

const schema = z.object({
  sources: z.array(sentenceNumberSchema).min(1).max(3),
  main: z.string(),
  probes: z.array(z.string()).min(1).max(2),
});

const draftQuestionSets = createRedraftGraph<{ area: Area; existingQuestions: string[] }, z.infer<typeof schema>>({
  maxAttempts: 3,
  draft({ essay, talent, completeBatch }, items, attempt) {
    const { language } = essay;
    const prompt = questionsPrompt.renderTask({ language: LANGUAGE_NAMES[language] });
    return completeBatch(
      { prompt, temperature: getRetryTemperature(0.6, attempt), attempt },
      items.map(({ subject: { area }, feedback }) => {
        return {
          key: area.id,
          part: buildPartId("questions", area.id),
          line: questionsPrompt.renderItem({
            definition: escapeUntrustedText(getAreaDefinition(talent, area)[language]),
            feedback,
          }),
          schema,
          maxReplyTokens: 220,
        };
      }),
    );
  },
  check: ({ essay }, { existingQuestions }, { main, sources }, acceptedDrafts) => [
    ...checkCitations(essay, sources),
    ...createViolationIf(
      getSentencesByNumber(essay, sources).length && !getSentencesByNumber(essay, sources).some(isCitable),
      "private",
      "Build on sentences about work or study.",
    ),
    ...checkQuestion(normalizeWhitespace(main), essay, [
      ...existingQuestions,
      ...acceptedDrafts.map((other) => other.main),
    ]),
  ],
});

/** Drafts one set per area, without duplicating a question of the `cleared` sets. */
export async function draftSets(context: StageContext, areas: Area[], cleared: PendingSet[]): Promise<PendingSet[]> {
  const { essay } = context;
  const existingQuestions = cleared.flatMap(listQuestions);
  const drafts = await draftQuestionSets(
    context,
    areas.map((area) => ({ area, existingQuestions })),
  );
  const usedQuestions = [
    ...existingQuestions,
    ...drafts.flatMap((draft) => (draft.fallbackCause ? [] : normalizeWhitespace(draft.value.main))),
  ];
  return drafts.map((draft) => {
    const { area } = draft.subject;
    const set = {
      ...createModelPart(buildPartId("questions", area.id), draft.provenance),
      ...toRefusalsField(draft),
      area: area.id,
      ...EMPTY_SET,
    };
    if (draft.fallbackCause) return { area, set, status: draft.fallbackCause };
    const { main, probes, sources } = draft.value;
    const content = {
      main: normalizeWhitespace(main),
      probes: filterValidQuestions(probes.map(normalizeWhitespace), essay, usedQuestions),
      sources: getSentenceNumbers(getSentencesByNumber(essay, sources).filter(isCitable)),
    };
    return { area, set: { ...set, ...content }, status: "to-judge" };
  });
}
