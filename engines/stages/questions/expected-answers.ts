import { z } from "zod";
import { LANGUAGE_NAMES } from "#engines/essay/language";
import { getSentencesByNumber } from "#engines/essay/sentence-numbers";
import { checkClaim, checkLength } from "#engines/grounding/check-claim";
import { checkDisclosure } from "#engines/grounding/check-disclosure";
import { createRedraftGraph, getRetryTemperature } from "#engines/grounding/redraft-graph";
import type { QuestionSet } from "#engines/result/analysis";
import { escapeUntrustedText } from "#prompts/application";
import { expectedPrompt } from "#prompts/expected";

/** Checks and redrafts expected answers like summaries. The first draft comes from the coverage reply. */
export const verifyExpectedAnswers = createRedraftGraph<QuestionSet, string>({
  maxAttempts: 3,
  async draft({ essay, talent, completeBatch }, items, attempt) {
    if (attempt === 1) {
      return items.map(({ subject: { expected, model, promptVersion } }) => ({
        value: expected ?? "",
        provenance: { model: model ?? "", promptVersion: promptVersion ?? "" },
      }));
    }
    const length = talent.summaryLength[essay.language];
    const prompt = expectedPrompt.renderTask({ language: LANGUAGE_NAMES[essay.language], length });
    return completeBatch(
      { prompt, temperature: getRetryTemperature(0.3, attempt), attempt },
      items.map(({ subject: { id, main, cites }, feedback }) => ({
        part: id,
        line: expectedPrompt.renderItem({
          question: escapeUntrustedText(main),
          cites: `[${cites.join("][")}]`,
          feedback,
        }),
        schema: z.string(),
        maxReplyTokens: length,
      })),
    );
  },
  check: ({ essay, talent }, { cites }, text) => [
    ...checkDisclosure(text),
    ...checkLength(text, talent.summaryLength[essay.language]),
    ...checkClaim(text, getSentencesByNumber(essay, cites), essay),
  ],
  statement: ({ id, cites }, text) => ({ part: id, sentences: [{ text, cites }] }),
});
