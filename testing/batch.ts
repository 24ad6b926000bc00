import { createMaskedRevision } from "#engines/masking/masker";
import type { Model } from "#engines/model/batch-completer";
import { type Call, createMemoryJournal } from "#engines/model/journal";
import { analyzeApplicant } from "#engines/pipeline/analyze-applicant";
import { buildPlan, type ReplayReport, replayAnalysis } from "#engines/pipeline/replay";
import type { Analysis } from "#engines/result/analysis";
import { defaultTalentModel as talent } from "#engines/talent/talent-model";
import { ENGLISH } from "./applicants.ts";

const FILLER_SENTENCE = "The night shift packed the boxes. ";

/** Returns the English application with `sentenceCount` filler sentences added to each answer. */
export const padApplication = (sentenceCount: number): typeof ENGLISH => ({
  ...ENGLISH,
  answers: ENGLISH.answers.map((answer) => ({
    ...answer,
    text: `${answer.text} ${FILLER_SENTENCE.repeat(sentenceCount)}`,
  })),
});

export interface JournalledAnalysis {
  analysis: Analysis;
  calls: Call[];
  replay(): Promise<ReplayReport>;
}

/** Analyses `application`. It resumes from `calls`, and appends to it. */
export async function analyzeWithJournal(
  model: Model,
  application = ENGLISH,
  calls: Call[] = [],
): Promise<JournalledAnalysis> {
  const revision = createMaskedRevision(application);
  const result = await analyzeApplicant(revision, { talent, model, journal: createMemoryJournal(calls) });
  const analysis: Analysis = JSON.parse(JSON.stringify(result));
  const plan = await buildPlan(model);
  return { analysis, calls, replay: () => replayAnalysis(revision, analysis, { talent, plan, calls }) };
}

/** Analyses `count` applicants concurrently, as a run does. */
export const analyzeBatch = (model: Model, count: number): Promise<JournalledAnalysis[]> =>
  Promise.all(
    Array.from({ length: count }, (_, index) => analyzeWithJournal(model, { ...ENGLISH, role: `R${index}` })),
  );
