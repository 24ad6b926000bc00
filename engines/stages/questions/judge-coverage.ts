import { z } from "zod";
import { LANGUAGE_NAMES } from "#engines/essay/language";
import { getSentenceNumbers, getSentencesByNumber } from "#engines/essay/sentence-numbers";
import { normalizeWhitespace } from "#engines/essay/terms";
import { isExperience, sentenceNumberSchema } from "#engines/grounding/citations";
import type { ItemResult } from "#engines/model/batch-completer";
import type { StageContext } from "#engines/result/context";
import { escapeUntrustedText } from "#prompts/application";
import { coveragePrompt } from "#prompts/coverage";
import { filterValidQuestions } from "./check-question.ts";
import { verifyExpectedAnswers } from "./expected-answers.ts";
import { listQuestions, type PendingSet } from "./pending-set.ts";

const MIN_CITES = 2;
const schema = z.object({
  cites: z.array(sentenceNumberSchema).max(4),
  coverage: z.enum(["answered", "open"]),
  expected: z.string(),
  followups: z.array(z.string()).min(1).max(2),
});

type CoverageJudgement = Omit<z.infer<typeof schema>, "coverage"> & { answered: boolean };

/** Requests a verdict for each question. `answered` requires at least `MIN_CITES` cited experience sentences. */
export async function requestCoverage(
  { essay, talent, completeBatch }: StageContext,
  questions: { key?: string; part?: string; question: string }[],
  attempt: number,
): Promise<ItemResult<CoverageJudgement>[]> {
  const length = talent.summaryLength[essay.language];
  const replies = await completeBatch(
    {
      prompt: coveragePrompt.renderTask({ language: LANGUAGE_NAMES[essay.language], length }),
      temperature: 0,
      attempt,
    },
    questions.map(({ key, part, question }) => ({
      key,
      part,
      line: coveragePrompt.renderItem({ question: escapeUntrustedText(question) }),
      schema,
      maxReplyTokens: length + 150,
    })),
  );
  return replies.map((reply) => {
    if (reply.failureReason) return reply;
    const cites = getSentenceNumbers(getSentencesByNumber(essay, reply.value.cites).filter(isExperience));
    const answered = reply.value.coverage === "answered" && cites.length >= MIN_CITES;
    return { ...reply, value: { ...reply.value, cites, answered } };
  });
}

export async function judgeCoverage(context: StageContext, sets: PendingSet[], round: number): Promise<PendingSet[]> {
  const { essay } = context;
  const selectedSets = sets.filter(({ status }) => status === "to-judge");
  const replies = await requestCoverage(
    context,
    selectedSets.map(({ area, set }) => ({ key: area.id, part: set.id, question: set.main })),
    round,
  );

  const usedQuestions = sets.flatMap(listQuestions);
  const judged = sets.map((pending): PendingSet => {
    const reply = replies[selectedSets.indexOf(pending)];
    if (!reply) return pending;
    // Unless the call failed, a question without a verdict is kept, with coverage "unjudged".
    if (reply.failureReason) return { ...pending, status: reply.failureReason === "failed" ? "failed" : "to-screen" };
    const { answered, cites, expected, followups } = reply.value;
    const verdict = answered
      ? { coverage: "answered" as const, cites, expected: normalizeWhitespace(expected) }
      : { coverage: "open" as const };
    const set = {
      ...pending.set,
      ...verdict,
      followups: filterValidQuestions(followups.map(normalizeWhitespace), essay, usedQuestions),
    };
    return { ...pending, set, status: "to-screen" };
  });

  const answered = judged.filter(({ status, set }) => status === "to-screen" && set.coverage === "answered");
  const verified = await verifyExpectedAnswers(
    context,
    answered.map(({ set }) => set),
  );
  return judged.map((pending) => {
    const result = verified[answered.indexOf(pending)];
    if (!result) return pending;
    if (result.fallbackCause === "failed") return { ...pending, status: "failed" };
    return {
      ...pending,
      set: { ...pending.set, expected: result.fallbackCause ? null : normalizeWhitespace(result.value) },
    };
  });
}
