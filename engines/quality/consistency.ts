import { z } from "zod";
import { LANGUAGE_NAMES } from "#engines/essay/language";
import { extractStems } from "#engines/essay/terms";
import { findNewNumbers } from "#engines/grounding/numbers";
import type { StageContext } from "#engines/result/context";
import { escapeUntrustedText } from "#prompts/application";
import { quizAnswerPrompt, quizPrompt } from "#prompts/consistency";

const quizSchema = z.object({ question: z.string(), answer: z.string() });
type Quiz = z.infer<typeof quizSchema>;

const MIN_STATEMENT_OVERLAP = 0.8;

/**
 * Follows QAFactEval: generates a question from each statement without the essay, and answers it from the essay without
 * the statement. Returns a score from 0 to 1 for each valid question.
 */
export async function scoreConsistency(
  { essay, completeBatch }: StageContext,
  statements: string[],
): Promise<number[]> {
  const generated = await completeBatch(
    {
      prompt: quizPrompt.renderTask({ language: LANGUAGE_NAMES[essay.language] }),
      temperature: 0,
      attempt: 1,
      withoutEssay: true,
      // In a batch, facts from one statement could leak into the question for another.
      unbatched: true,
    },
    statements.map((statement) => ({
      line: quizPrompt.renderItem({ statement: escapeUntrustedText(statement) }),
      schema: quizSchema,
      maxReplyTokens: 80,
    })),
  );
  const quiz = generated.flatMap((reply, index) =>
    !reply.failureReason && isValidQuiz(reply.value, escapeUntrustedText(statements[index] ?? "")) ? [reply.value] : [],
  );
  const answers = await completeBatch(
    { prompt: quizAnswerPrompt.renderTask({}), temperature: 0, attempt: 1 },
    quiz.map(({ question }) => ({
      line: quizAnswerPrompt.renderItem({ question: escapeUntrustedText(question) }),
      schema: z.string(),
      maxReplyTokens: 60,
    })),
  );
  return answers.flatMap((reply, index) =>
    reply.failureReason ? [] : computeOverlap(quiz[index] as Quiz, reply.value),
  );
}

const getWordSet = (text: string): Set<string> => new Set([...extractStems(text), ...(text.match(/\d+/g) ?? [])]);

const isValidQuiz = (quiz: Quiz, statement: string): boolean =>
  computeOverlap(quiz, statement) >= MIN_STATEMENT_OVERLAP;

/**
 * Returns the fraction of the answer's words that occur in `text`, excluding words of the question. Returns 0 if the
 * answer has a number that `text` lacks.
 */
function computeOverlap({ question, answer }: Quiz, text: string): number {
  const words = getWordSet(answer).difference(getWordSet(question));
  return findNewNumbers(answer, text).length ? 0 : words.intersection(getWordSet(text)).size / (words.size || 1);
}
