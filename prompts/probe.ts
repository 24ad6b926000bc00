import { definePrompt } from "./prompt.ts";

export const probePrompt = definePrompt("probe", 'Reply with this JSON: {"ok":true}', "");

/** Needs a calculation, so that a model that can reason does. */
export const reasoningProbePrompt = definePrompt(
  "probe",
  'Is 391 a multiple of 17? Reply with {"ok":true} or {"ok":false}.',
  "",
);
