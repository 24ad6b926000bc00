import type { BatchCompleter } from "#engines/model/batch-completer";
import type { Analysis } from "#engines/result/analysis";
import type { StageField, StageName } from "#engines/result/stages";
import { findEvidence } from "#engines/stages/evidence/find-evidence";
import { prepareQuestions } from "#engines/stages/questions/graph";
import { type ScreeningTask, screenApplicant } from "#engines/stages/screening/graph";
import { summarizeApplication } from "#engines/stages/summary/summarize";
import {
  findReusableEvidence,
  findReusableQuestions,
  findReusableScreening,
  findReusableSummaries,
  findReusedSummaries,
  type ReuseInput,
} from "./reusable-parts.ts";

export interface StageInput extends ReuseInput {
  screeningTask: ScreeningTask | undefined;
  /** Sends screening criteria to the criteria model, if one is configured. */
  completeCriteriaBatch: BatchCompleter;
}

interface StageRunner<Output> {
  /** Returns the stage's whole previous output if it is still valid. The stage is then not run. */
  findReusable?(input: StageInput): Output | undefined;
  run(input: StageInput): Promise<Output>;
  /** Returns the output of the stage when it is not selected. */
  createEmpty(): Output;
}

export const STAGE_RUNNERS: { [Name in StageName]: StageRunner<Pick<Analysis, StageField<Name>>> } = {
  summary: {
    findReusable: findReusableSummaries,
    run: (input) => summarizeApplication(input.context, findReusedSummaries(input)),
    createEmpty: () => ({ keywords: [], summary: { overall: null, answers: [] } }),
  },
  evidence: {
    run: async (input) => ({ evidence: await findEvidence(input.context, findReusableEvidence(input)) }),
    createEmpty: () => ({ evidence: [] }),
  },
  questions: {
    run: async (input) => ({ questions: await prepareQuestions(input.context, findReusableQuestions(input)) }),
    createEmpty: () => ({ questions: [] }),
  },
  screening: {
    findReusable: (input) => input.screeningTask && findReusableScreening(input, input.screeningTask),
    run: async ({ context, completeCriteriaBatch, screeningTask }) => ({
      screening: screeningTask && (await screenApplicant(context, completeCriteriaBatch, screeningTask)),
    }),
    createEmpty: () => ({}),
  },
};
