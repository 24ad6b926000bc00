import { z } from "zod";
import { LANGUAGE_NAMES } from "#engines/essay/language";
import { normalizeWhitespace } from "#engines/essay/terms";
import { screenQuestions } from "#engines/policy/screen";
import type { StageContext } from "#engines/result/context";
import { getProhibitedCategories } from "#engines/talent/talent-model";
import { escapeUntrustedText } from "#prompts/application";
import { rewritePrompt } from "#prompts/rewrite";
import { filterValidQuestions } from "./check-question.ts";
import { EMPTY_SET, listQuestions, type PendingSet } from "./pending-set.ts";

/** Removes prohibited probes and follow-ups, and marks a prohibited main question for at most one rewrite. */
export async function screenSets(
  { completeBatch, talent }: StageContext,
  sets: PendingSet[],
  round: number,
): Promise<PendingSet[]> {
  const selectedSets = sets.filter(({ status }) => status === "to-screen");
  const findPartId = (question: string): string | undefined =>
    selectedSets.find((pending) => listQuestions(pending).includes(question))?.set.id;
  const verdicts = await screenQuestions(
    completeBatch,
    selectedSets.flatMap(listQuestions),
    getProhibitedCategories(talent),
    round,
    findPartId,
  );
  const isAllowed = (question: string): boolean => verdicts.get(question)?.allowed === true;

  return sets.map((pending) => {
    if (!selectedSets.includes(pending)) return pending;
    const { set } = pending;
    const questions = listQuestions(pending);
    const [failureReason] = questions.flatMap((question) => verdicts.get(question)?.failureReason ?? []);
    if (failureReason === "failed")
      return { ...pending, set: { ...set, withheld: set.withheld + questions.length }, status: "unscreened" };
    if (failureReason) return { ...pending, status: failureReason };

    const withheld = set.withheld + questions.filter((question) => !isAllowed(question)).length;
    const withheldFor = [
      ...new Set([...set.withheldFor, ...questions.flatMap((question) => verdicts.get(question)?.category?.id ?? [])]),
    ];
    if (isAllowed(set.main)) {
      const cleared = {
        ...set,
        probes: set.probes.filter(isAllowed),
        followups: set.followups.filter(isAllowed),
        withheld,
        withheldFor,
      };
      return { ...pending, set: cleared, status: "cleared" };
    }
    const topic = verdicts.get(set.main)?.category?.topic;
    return {
      ...pending,
      set: { ...set, withheld, withheldFor },
      topic,
      status: pending.topic ? "policy" : "to-rewrite",
    };
  });
}

/**
 * Rewrites prohibited main questions. A set's probes, sources and verdict refer to the old question, so they are
 * cleared, and the set is judged and screened again.
 */
export async function rewriteSets({ essay, completeBatch }: StageContext, sets: PendingSet[]): Promise<PendingSet[]> {
  const selectedSets = sets.filter(({ status }) => status === "to-rewrite");
  const prompt = rewritePrompt.renderTask({ language: LANGUAGE_NAMES[essay.language] });
  const replies = await completeBatch(
    { prompt, temperature: 0.4, attempt: 1 },
    selectedSets.map(({ area, set, topic = "" }) => ({
      part: set.id,
      line: rewritePrompt.renderItem({ question: escapeUntrustedText(set.main), topic, area: area.name.en }),
      schema: z.string(),
      maxReplyTokens: 120,
    })),
  );
  const usedQuestions = sets.flatMap(listQuestions);
  return sets.map((pending) => {
    const reply = replies[selectedSets.indexOf(pending)];
    if (!reply) return pending;
    if (reply.failureReason) return { ...pending, status: reply.failureReason };
    const [main] = filterValidQuestions([normalizeWhitespace(reply.value)], essay, usedQuestions);
    if (!main) return { ...pending, status: "policy" };
    return {
      ...pending,
      set: {
        ...pending.set,
        ...EMPTY_SET,
        ...reply.provenance,
        main,
        withheld: pending.set.withheld,
        withheldFor: pending.set.withheldFor,
      },
      status: "to-judge",
    };
  });
}
