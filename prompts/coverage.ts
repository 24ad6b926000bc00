import { definePrompt } from "./prompt.ts";

export const coveragePrompt = definePrompt(
  "coverage",
  `Task: someone else wrote the interview questions below. Judge whether the application already answers each one.
For each key give:
- "cites": the numbers of the 2 to 4 sentences that answer it, or []. Headings, plans and promises answer nothing;
- "coverage": "answered" if those sentences tell what the applicant did, otherwise "open";
- "expected": if answered, that answer in the applicant's voice, in {{language}}, in at most {{length}} characters, saying only what the cited sentences say; otherwise "";
- "followups": 1 or 2 short new questions, in {{language}}, on what is still untold.`,
  "{{question}}",
);
