import { definePrompt } from "./prompt.ts";

export const evidencePrompt = definePrompt(
  "evidence",
  `Task: for each competency below, list the numbers of up to 4 sentences in which the applicant shows it by something they did.
Headings, plans, promises and self-praise are not evidence. Judge each competency by itself: most are shown by one or two sentences, or by none ([]).`,
  "{{definition}} {{feedback}}",
);
