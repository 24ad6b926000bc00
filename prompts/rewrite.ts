import { definePrompt } from "./prompt.ts";

export const rewritePrompt = definePrompt(
  "rewrite",
  `Task: each interview question below touches a private topic that an interviewer must not ask about.
For each key give, as a string, one new question in {{language}} that asks about work alone and leaves that topic out.`,
  "{{question}} (private topic: {{topic}}; area: {{area}})",
);
