import { definePrompt } from "./prompt.ts";

export const screenPrompt = definePrompt(
  "screen",
  `Task: an interviewer must not ask a candidate about these private topics, even indirectly:
{{topics}}
For each question below, give "allowed" if it is about work, study or skills. Otherwise give the topic it asks about.`,
  "{{question}}",
);
