import { definePrompt } from "./prompt.ts";

export const expectedPrompt = definePrompt(
  "expected",
  `Task: answer each interview question below in the applicant's voice, in {{language}}, in at most {{length}} characters.
Say only what the named sentences say. For each key give the answer as a string.`,
  "{{question}} Use sentences {{cites}}. {{feedback}}",
);
