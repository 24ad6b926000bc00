import { definePrompt } from "./prompt.ts";

export const summaryPrompt = definePrompt(
  "summary",
  `Task: summarise each part listed below in your own words, in {{language}}, as a neutral analyst: third person, no praise.
For each key give:
- "keywords", where asked: up to 5 short terms, copied exactly from that answer, that matter to the role.
- "sentences": two short summary sentences, at most {{length}} characters together. Each tells one thing, the main deed or its result, and is never a list. For each give "cites" (the numbers of the 1 to 3 sentences of that part that tell it), "opening" (one of {{openings}}) and "rest" (up to {{words}} words that finish the sentence, with a specific fact from those sentences{{ending}}).
Say only what the cited sentences say. Keep plans as plans, and a team's work as the team's.`,
  "{{scope}}, sentences {{first}} to {{last}}{{extras}}. {{feedback}}",
);
