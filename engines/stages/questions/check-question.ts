import type { Essay } from "#engines/essay/essay";
import { extractStems } from "#engines/essay/terms";
import { checkFacts, checkLanguage } from "#engines/grounding/check-claim";
import { createViolationIf, type Violation } from "#engines/grounding/violation";

const MAX_LENGTH = 400;
const QUESTION_PATTERN =
  /\?|(?:[요까오]|바랍니다)\.?$|(?:^|[.,] )(?:please|tell|describe|walk|give|explain|talk|share|take)\b/i;

function isSameQuestion(a: string, b: string): boolean {
  const [first, second] = [new Set(extractStems(a)), new Set(extractStems(b))];
  const sharedCount = first.intersection(second).size;
  const isRestatement = sharedCount >= 5 && sharedCount >= 0.9 * Math.min(first.size, second.size);
  return a.toLowerCase() === b.toLowerCase() || isRestatement || sharedCount / first.union(second).size >= 0.85;
}

/** Checks the form and language of `question`, duplicates in `usedQuestions`, and names or numbers not in `essay`. */
export function checkQuestion(question: string, essay: Essay, usedQuestions: string[]): Violation[] {
  const application = [essay.role, ...essay.answers.flatMap((answer) => [answer.question, answer.text])].join(" ");
  return [
    ...createViolationIf(
      !QUESTION_PATTERN.test(question) || question.length < 6,
      "not-a-question",
      "Write a question to the applicant.",
    ),
    ...createViolationIf(question.length > MAX_LENGTH, "too-long", "Write a shorter question."),
    ...createViolationIf(
      usedQuestions.some((other) => isSameQuestion(question, other)),
      "duplicate",
      "Another area has that question.",
    ),
    ...checkLanguage(question, essay.language),
    ...checkFacts(question, application),
  ];
}

/** Returns the `questions` that pass `checkQuestion`, and appends them to `usedQuestions`. */
export function filterValidQuestions(questions: string[], essay: Essay, usedQuestions: string[]): string[] {
  return questions.filter(
    (question) => !checkQuestion(question, essay, usedQuestions).length && usedQuestions.push(question),
  );
}
