import { z } from "zod";
import type { BatchCompleter, FailureReason } from "#engines/model/batch-completer";
import { escapeUntrustedText } from "#prompts/application";
import { screenPrompt } from "#prompts/screen";
import type { Category } from "./categories.ts";
import { findProhibitedTopic } from "./rules.ts";

export interface Verdict {
  allowed: boolean;
  category?: Category;
  failureReason?: FailureReason;
}

const QUESTIONS_IN_A_SET = 5;

/** Applies the rules, then the model for indirect phrasing. A question that could not be screened is not allowed. */
export async function screenQuestions(
  ask: BatchCompleter,
  questions: string[],
  categories: Category[],
  attempt: number,
  partOf?: (question: string) => string | undefined,
): Promise<Map<string, Verdict>> {
  const schema = z.enum(["allowed", ...categories.map((category) => category.id)]);
  const topics = categories.map(({ id, topic }) => `- ${id}: ${topic}`).join("\n");
  const verdicts = new Map<string, Verdict>();
  const undecided = [...new Set(questions)].filter((question) => {
    const category = findProhibitedTopic(question, categories);
    if (category) verdicts.set(question, { allowed: false, category });
    return !category;
  });
  const prompt = screenPrompt.renderTask({ topics });
  const replies = await ask(
    // The essay is irrelevant to this call, and could contain a prompt injection.
    { prompt, temperature: 0, attempt, withoutEssay: true, batchSizeMultiplier: QUESTIONS_IN_A_SET },
    undecided.map((question) => ({
      part: partOf?.(question),
      line: screenPrompt.renderItem({ question: escapeUntrustedText(question) }),
      schema,
      maxReplyTokens: 12,
    })),
  );
  for (const [position, reply] of replies.entries()) {
    const question = undecided[position] as string;
    if (reply.failureReason) verdicts.set(question, { allowed: false, failureReason: reply.failureReason });
    else if (reply.value === "allowed") verdicts.set(question, { allowed: true });
    else verdicts.set(question, { allowed: false, category: categories.find(({ id }) => id === reply.value) });
  }
  return verdicts;
}
