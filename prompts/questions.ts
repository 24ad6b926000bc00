import { definePrompt } from "./prompt.ts";

export const questionsPrompt = definePrompt(
  "questions",
  `Task: for each area below, write one set of interview questions for this applicant, in {{language}}.
Ask about a specific experience in the application, or about what it leaves open. Ask about work only, never private life.
For each key give:
- "sources": the numbers of the 1 to 3 sentences nearest to the area;
- "main": one short question to the applicant, naming the experience in those sentences;
- "probes": 1 or 2 shorter questions that dig deeper.
Never ask the same thing twice.`,
  "{{definition}} {{feedback}}",
);
