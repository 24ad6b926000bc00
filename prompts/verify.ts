import { definePrompt } from "./prompt.ts";

export const verifyPrompt = definePrompt(
  "verify",
  `Task: someone else wrote the statements below about this application. Check each against the sentences it cites.
For each key give "verdict":
- "pass" if the cited sentences support all of it;
- "unsupported-claim" if it adds or changes a fact, flips a negation, or tells a plan as an achievement;
- "wrong-attribution" if it tells a team's result as the applicant's own, or credits an experience to the wrong person or employer;
- "evaluative-tone" if it praises or judges the applicant.
Give "reason" too: a few words naming the fault, or "" for a pass.`,
  "{{statement}}",
);
