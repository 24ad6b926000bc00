// A re-run reuses a part if the same model wrote it successfully and its inputs have not changed.
import type { Span } from "#engines/essay/span";
import type { Analysis, Evidence, Part, QuestionSet } from "#engines/result/analysis";
import type { StageContext } from "#engines/result/context";
import { isModelWritten } from "#engines/result/part";
import { listScreeningParts } from "#engines/result/stages";
import type { ScreeningTask } from "#engines/stages/screening/graph";
import type { ReusedSummaries } from "#engines/stages/summary/summarize";
import { getAreaDefinition, type TalentModel } from "#engines/talent/talent-model";

/** A previous analysis of the same revision, with its masks and the talent model that its model-written parts follow. */
export interface PreviousAnalysis {
  analysis: Analysis;
  talent: TalentModel;
  masks: Span[][];
}

export interface ReuseInput {
  context: StageContext;
  previous: PreviousAnalysis | undefined;
  modelName: string | undefined;
  redraftCount: number;
}

/** A part that was retained after a failed re-run may follow older inputs than `previous.talent`. */
const isReusable = (part: Part): boolean => isModelWritten(part) && !part.rerunFailed;

const isFromCurrentModel = ({ modelName }: ReuseInput, part: Part): boolean =>
  isReusable(part) && part.model === modelName;

/** Returns whether `select` gives equal values for the current and the previous talent model. */
const isUnchanged = ({ context, previous }: ReuseInput, select: (talent: TalentModel) => unknown): boolean =>
  previous !== undefined && JSON.stringify(select(context.talent)) === JSON.stringify(select(previous.talent));

const hasSameSummaryLength = (input: ReuseInput): boolean =>
  isUnchanged(input, ({ summaryLength }) => summaryLength[input.context.essay.language]);

/** Returns the previous summaries and keywords if all of them are reusable. */
export function findReusableSummaries(input: ReuseInput): Pick<Analysis, "keywords" | "summary"> | undefined {
  if (!input.previous || !hasSameSummaryLength(input)) return undefined;
  const { keywords, summary } = input.previous.analysis;
  const parts = [...keywords, summary.overall, ...summary.answers];
  return parts.every((part) => !part || isFromCurrentModel(input, part)) ? { keywords, summary } : undefined;
}

/**
 * Returns the previous summaries and keywords that a redraft reuses. Before the first redraft, it returns none: the
 * stage then repeats its original batch, which the journal answers.
 */
export function findReusedSummaries(input: ReuseInput): ReusedSummaries {
  if (!input.redraftCount || !input.previous || !hasSameSummaryLength(input)) return { summaries: [], keywords: [] };
  const { keywords, summary } = input.previous.analysis;
  const isReused = (part: Part): boolean => isFromCurrentModel(input, part);
  return {
    summaries: [summary.overall, ...summary.answers].filter((part) => part !== null).filter(isReused),
    keywords: keywords.filter(isReused),
  };
}

export function findReusableEvidence(input: ReuseInput): Evidence[] {
  const { language } = input.context.essay;
  const hasSameDefinition = (competencyId: string): boolean =>
    isUnchanged(input, ({ competencies }) => competencies.find(({ id }) => id === competencyId)?.definition[language]);
  const evidence = input.previous?.analysis.evidence ?? [];
  return evidence.filter((part) => isFromCurrentModel(input, part) && hasSameDefinition(part.competency));
}

export function findReusableQuestions(input: ReuseInput): QuestionSet[] {
  if (!hasSameSummaryLength(input) || !isUnchanged(input, ({ policy }) => policy.toSorted())) return [];
  const { language } = input.context.essay;
  const hasSameArea = (areaId: string): boolean =>
    isUnchanged(input, (talent) =>
      talent.areas.filter(({ id }) => id === areaId).map((area) => getAreaDefinition(talent, area)[language]),
    );
  const sets = input.previous?.analysis.questions ?? [];
  return sets.filter((set) => isFromCurrentModel(input, set) && hasSameArea(set.area));
}

/** Screening parts depend on each other, so all or none are reused. New precedents do not invalidate them. */
export function findReusableScreening(
  { previous, modelName }: ReuseInput,
  { rubricId }: ScreeningTask,
): Pick<Analysis, "screening"> | undefined {
  const screening = previous?.analysis.screening;
  if (screening?.rubricId !== rubricId || screening.brief.model !== modelName) return undefined;
  return listScreeningParts(screening).every(isReusable) ? { screening } : undefined;
}
