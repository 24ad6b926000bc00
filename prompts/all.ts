import { quizAnswerPrompt, quizPrompt } from "./consistency.ts";
import { coveragePrompt } from "./coverage.ts";
import { evidencePrompt } from "./evidence.ts";
import { expectedPrompt } from "./expected.ts";
import { hashTemplates, type Prompt } from "./prompt.ts";
import { questionsPrompt } from "./questions.ts";
import { repairPrompt } from "./repair.ts";
import { rewritePrompt } from "./rewrite.ts";
import { screenPrompt } from "./screen.ts";
import {
  briefPrompt,
  challengePrompt,
  contradictionsPrompt,
  criteriaPrompt,
  rubricPrompt,
  suggestPrompt,
} from "./screening.ts";
import { summaryPrompt } from "./summary.ts";
import { verifyPrompt } from "./verify.ts";

/** The prompts of the reading stages. An experiment can override any of them. */
export const READING_PROMPTS: Prompt[] = [
  summaryPrompt,
  verifyPrompt,
  evidencePrompt,
  questionsPrompt,
  coveragePrompt,
  expectedPrompt,
  screenPrompt,
  rewritePrompt,
];

const ANALYSIS_PROMPTS: Prompt[] = [
  ...READING_PROMPTS,
  criteriaPrompt,
  contradictionsPrompt,
  briefPrompt,
  challengePrompt,
  suggestPrompt,
];

/** The names of all prompts that are journalled. */
export const PROMPT_STAGES = [...ANALYSIS_PROMPTS, rubricPrompt, quizPrompt, quizAnswerPrompt, repairPrompt].map(
  ({ stage }) => stage,
);

/**
 * Returns one hash of all analysis prompts, because a judge's prompt affects which drafts are accepted. The hash
 * depends on the order of `ANALYSIS_PROMPTS`.
 */
export const getPromptsVersion = (promptOverrides: Record<string, Prompt> = {}): string =>
  hashTemplates(ANALYSIS_PROMPTS.map((prompt) => (promptOverrides[prompt.stage] ?? prompt).version));
