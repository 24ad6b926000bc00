import { definePrompt } from "./prompt.ts";

export const repairPrompt = definePrompt(
  "repair",
  `Task: the reply below should be JSON that fits this schema. Mend its syntax and shape. Add nothing, and change no word or number.
{{schema}}`,
  "{{reply}}",
);
