import { createEssayView } from "#engines/essay/essay";
import type { MaskedRevision } from "#engines/essay/revision";
import { THRESHOLDS } from "#engines/grounding/check-claim";
import { hasSameMasks } from "#engines/masking/masker";
import { createBatchCompleter, type Model } from "#engines/model/batch-completer";
import type { CallSession, ModelClient } from "#engines/model/journalled-caller";
import { removeTelemetryEnvVars } from "#engines/model/remove-telemetry-env-vars";
import { withSpan } from "#engines/model/trace";
import { waitForAll } from "#engines/model/wait-for-all";
import type { Analysis } from "#engines/result/analysis";
import type { StageContext } from "#engines/result/context";
import {
  isReadingStage,
  READING_STAGE_NAMES,
  type ReadingStageName,
  STAGE_NAMES,
  type StageName,
} from "#engines/result/stages";
import type { ScreeningTask } from "#engines/stages/screening/graph";
import { getRoleAreas, type TalentModel } from "#engines/talent/talent-model";
import { createScopedJournal, getNextRedraftCount } from "./redrafts.ts";
import type { PreviousAnalysis } from "./reusable-parts.ts";
import { STAGE_RUNNERS, type StageInput } from "./stage-runners.ts";

export interface AnalysisOptions extends CallSession, Pick<StageContext, "skipChecks"> {
  talent: TalentModel;
  /** If undefined, every stage uses its fallback. */
  model: Model<ModelClient> | undefined;
  previous?: PreviousAnalysis;
  /** Set if the role has an approved rubric. */
  screening?: ScreeningTask;
  /** The reading stages to run. The default is all; an experiment can select a subset. */
  stages?: readonly ReadingStageName[];
  /** The default follows from `previous`. A replay passes the stored value. */
  redraftCount?: number;
  /** Writes questions for every area, as the runs of earlier versions did. Only a replay sets it. */
  usesAllAreas?: boolean;
  /** Internal ids, for the trace. */
  ids?: { runId: string; applicantId: string };
}

/** Runs the stages concurrently. Throws `ModelServerError` in an outage; a later call resumes from the journal. */
export function analyzeApplicant(revision: MaskedRevision, { ids, ...options }: AnalysisOptions): Promise<Analysis> {
  const attributes = {
    "gen_ai.operation.name": "invoke_workflow",
    "gen_ai.workflow.name": "analysis",
    "session.id": ids?.runId,
    "mitjul.applicant.id": ids?.applicantId,
    "mitjul.revision": revision.hash,
  };
  return withSpan("invoke_workflow analysis", attributes, () => runStages(revision, options));
}

async function runStages(
  revision: MaskedRevision,
  {
    talent,
    model,
    previous,
    screening: screeningTask,
    stages = READING_STAGE_NAMES,
    skipChecks,
    redraftCount = model ? getNextRedraftCount(previous?.analysis) : 0,
    usesAllAreas,
    ...callSession
  }: AnalysisOptions,
): Promise<Analysis> {
  removeTelemetryEnvVars();
  const essay = createEssayView(revision, "masked");
  const areas = usesAllAreas ? talent.areas : getRoleAreas(talent, essay.role);
  const session = { ...callSession, journal: createScopedJournal(callSession.journal, redraftCount) };
  const budget = { remainingTokens: model?.tokenBudget ?? 0 };
  const completeBatch = await createBatchCompleter(model, essay, session, budget);
  const completeCriteriaBatch =
    screeningTask && model?.criteria
      ? await createBatchCompleter({ ...model, server: model.criteria }, essay, session, budget)
      : completeBatch;
  const input: StageInput = {
    context: { essay, talent: { ...talent, areas }, completeBatch, skipChecks },
    modelName: await model?.server.resolveModelName(),
    // Different masks mean different model input, so no part is reusable.
    previous: previous && hasSameMasks(revision, previous.masks) ? previous : undefined,
    redraftCount,
    screeningTask,
    completeCriteriaBatch,
  };
  const isSelected = (name: StageName): boolean =>
    isReadingStage(name) ? stages.includes(name) : screeningTask !== undefined;
  const outputs = await waitForAll(STAGE_NAMES.map((name) => runStage(name, input, isSelected(name))));
  return Object.assign({ thresholds: THRESHOLDS }, redraftCount ? { redraftCount } : {}, ...outputs);
}

async function runStage(name: StageName, input: StageInput, isSelected: boolean): Promise<Partial<Analysis>> {
  const { findReusable, run, createEmpty } = STAGE_RUNNERS[name];
  if (!isSelected) return createEmpty();
  return findReusable?.(input) ?? withSpan<Partial<Analysis>>(name, {}, () => run(input));
}
