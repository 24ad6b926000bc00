// An invented job posting, and the criteria that the scripted model drafts from it.
import type { Application } from "#engines/essay/revision";
import { ENGLISH } from "./applicants.ts";

export const POSTING = `Operations analyst
We run twelve depots and want them to leave on time.

Requirements:
- Analysis of loading logs
- Training of night shift staff
- Under 35 years of age

Preferred:
- Forklift licence

Benefits:
- Free lunch`;

export const CRITERIA = ["Analysis of loading logs", "Training of night shift staff", "Forklift licence"];

/** Returns `ENGLISH` under `id`, with `sentence` appended to its second answer. */
export const createApplicationWithSentence = (id: string, sentence: string): Application => ({
  ...ENGLISH,
  id,
  answers: ENGLISH.answers.map((answer, index) =>
    index === 1 ? { ...answer, text: `${answer.text} ${sentence}` } : answer,
  ),
});
