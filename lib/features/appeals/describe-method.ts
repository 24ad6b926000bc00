import { createTranslator } from "use-intl/core";
import type { Language } from "#engines/essay/language";
import type { Part } from "#engines/result/analysis";
import { groupDraftedPartsByStage, isModelWritten, listParts } from "#engines/result/part";
import { READING_STAGE_NAMES } from "#engines/result/stages";
import { messages } from "#lib/platform/i18n/messages";
import type { Appeal } from "./appeal.ts";

/** Describes only the steps that this applicant's record went through. */
export function describeMethod(
  { readings, calls, screening }: Pick<Appeal, "readings" | "calls" | "screening">,
  locale: Language,
): string[] {
  const t = createTranslator({ locale, messages: messages[locale], namespace: "appeal.method" });
  const screeningParts = readings.flatMap((reading): Part[] => reading.screening?.findings ?? []);
  const parts = [...readings.flatMap(({ result }) => listParts(result)), ...screeningParts];
  const hasModelPart = parts.some(({ origin }) => origin === "model");
  const modelStages = READING_STAGE_NAMES.filter((stage) =>
    readings.some(({ result }) => groupDraftedPartsByStage(result)[stage]?.some(isModelWritten)),
  );
  const steps = [
    readings.length > 0 && "role",
    hasModelPart ? "masking" : calls.length ? "unusedCalls" : "noModel",
    ...modelStages,
    parts.some(({ origin }) => origin === "extract") && (hasModelPart ? "extract" : "onlyExtract"),
    screeningParts.length > 0 && "screening",
    Boolean(screening?.suggestion) && "suggestion",
  ] as const;
  return steps.flatMap((step) => (step ? t(step) : []));
}
