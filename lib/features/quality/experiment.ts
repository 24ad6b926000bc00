import { hash } from "node:crypto";
import { createEssayView } from "#engines/essay/essay";
import { createBatchCompleter, type Model } from "#engines/model/batch-completer";
import { type Call, callSchema, type Journal } from "#engines/model/journal";
import { analyzeApplicant } from "#engines/pipeline/analyze-applicant";
import { buildPlan } from "#engines/pipeline/replay";
import {
  addRatios,
  compareEvidence,
  type Measures,
  measureInCode,
  measureJudges,
  measureWithJudge,
  type Ratio,
} from "#engines/quality/measure";
import { subjectSchema, truthSchema } from "#engines/quality/outputs";
import type { Analysis } from "#engines/result/analysis";
import type { StageContext } from "#engines/result/context";
import type { ReadingStageName } from "#engines/result/stages";
import { maskStoredRevision } from "#lib/core/applicants/applicant-masks";
import { writeAuditEvent } from "#lib/core/audit/audit";
import { type LoadedResult, loadResult } from "#lib/features/appeals/load-result";
import { db } from "#lib/platform/db/client";
import { Prisma } from "#lib/platform/db/generated/client";
import { UserError } from "#lib/platform/errors/user-error";
import { forEachWithConcurrency } from "#lib/platform/model/for-each-with-concurrency";
import type { Configuration } from "./configuration.ts";
import { ANSWERED_LABEL_FILTER } from "./datasets.ts";
import { type ArmReport, METRIC_NAMES, type Report } from "./report.ts";

export interface ExperimentRequest {
  dataset: string;
  arms: Configuration[];
  judge: Model;
  repeats: number;
  engines: readonly ReadingStageName[];
  gates: Omit<Report["gates"][number], "met">[];
  onProgress(done: number, total: number): void;
}

/** Indexed by configuration, then by repeat. */
type Trials = Measures[][];

const isEligibleApplicant = async (id: string): Promise<boolean> =>
  (await db.applicant.count({ where: { id, optedOut: false } })) > 0;

/**
 * Runs an experiment for the CLI, without authorisation, and returns its report. Stored results are not modified. An
 * interrupted experiment with the same request resumes from its journal.
 */
export async function runExperiment(request: ExperimentRequest): Promise<Report> {
  const { arms, judge, repeats, engines, gates, onProgress } = request;
  const dataset = await db.dataset.findUnique({ where: { name: request.dataset }, include: { items: true } });
  if (!dataset) {
    const names = (await db.dataset.findMany()).map(({ name }) => JSON.stringify(name));
    throw new UserError("unknownDataset", { name: request.dataset, count: names.length, names: names.join(", ") });
  }
  const plans = await Promise.all(
    arms.map(async ({ name, model, verify }) => ({ name, verify, ...(await buildPlan(model)) })),
  );
  const experimentKey = {
    datasetId: dataset.id,
    request: hash("sha256", JSON.stringify([plans, await buildPlan(judge), repeats, engines])),
  };
  const { id } =
    (await db.experiment.findFirst({ where: { ...experimentKey, report: { equals: Prisma.DbNull } } })) ??
    (await db.experiment.create({ data: experimentKey }));
  await writeAuditEvent({ via: "cli" }, "viewed", "dataset", {
    cycleId: dataset.cycleId,
    detail: { datasetId: dataset.id, experimentId: id },
  });

  const trials: Trials[] = [];
  let done = 0;
  onProgress(done, dataset.items.length);
  await forEachWithConcurrency(dataset.items, arms[0]?.model, async ({ resultId }) => {
    const result = await loadResult(resultId);
    try {
      if (result) trials.push(await runApplicantTrials(id, result, request));
    } catch (error) {
      // The error is ignored if the applicant was erased or opted out before or during the trial.
      if (await isEligibleApplicant(result?.row.applicantId ?? id)) throw error;
    }
    onProgress(++done, dataset.items.length);
  });

  const reports = plans.map((plan, arm) => ({
    ...plan,
    prompts: plan.prompts ?? "",
    figures: aggregateMetrics(
      trials.map((applicantTrials) => applicantTrials[arm] ?? []),
      repeats,
    ),
  }));
  const report: Report = {
    applicants: trials.length,
    repeats,
    engines: [...engines],
    judge: await judge.server.resolveModelName(),
    arms: reports,
    gates: gates.map((gate) => {
      const value = reports.at(-1)?.figures[gate.figure]?.value;
      return {
        ...gate,
        met: value !== undefined && (gate.bound === "min" ? value >= gate.limit : value <= gate.limit),
      };
    }),
  };
  await db.experiment.update({ where: { id }, data: { report } });
  return report;
}

/**
 * Returns a journal scoped to `repeat` and the server. Arms that send identical requests share the reply, so sampling
 * noise does not affect the comparison.
 */
function createExperimentJournal(
  experimentId: string,
  applicantId: string,
  { server }: Model,
  repeat: number,
): Journal {
  const where = { experimentId, applicantId, scope: hash("sha256", `${repeat} ${server.settings.baseUrls}`) };
  const assertEligible = async (): Promise<void> => {
    if (!(await isEligibleApplicant(applicantId))) throw new UserError("optedOut");
  };
  return {
    async read() {
      await assertEligible();
      return (await db.experimentCall.findMany({ where })).map(({ call }) => callSchema.parse(call));
    },
    async append(call) {
      await assertEligible();
      await db.experimentCall.createMany({ data: { ...where, key: call.key, call }, skipDuplicates: true });
    },
  };
}

async function runApplicantTrials(
  runId: string,
  { row, revision: stored, talent }: LoadedResult,
  { arms, judge, repeats, engines }: ExperimentRequest,
): Promise<Trials> {
  const { applicantId, revisionId } = row;
  const applicant = await db.applicant.findUniqueOrThrow({ where: { id: applicantId }, include: { cycle: true } });
  // An experiment sends the essay to a model again, so it uses the current masks.
  const revision = maskStoredRevision(stored, applicant, applicant.cycle.blind);
  const essay = createEssayView(revision, "masked");
  const rows = await db.label.findMany({
    where: { applicantId, result: { revisionId }, ...ANSWERED_LABEL_FILTER },
    orderBy: { id: "asc" },
  });
  const labels = rows.map(({ part, subject, truth }) => ({
    part,
    subject: subjectSchema.parse(subject),
    truth: truthSchema.parse(truth),
  }));
  const trials: Trials = [];
  for (const { model, verify } of arms) {
    const runs: Measures[] = [];
    let previousAnalysis: Analysis | undefined;
    for (let repeat = 0; repeat < repeats; repeat++) {
      const createJournal = (targetModel: Model): Journal =>
        createExperimentJournal(runId, applicantId, targetModel, repeat);
      const createContext = async (targetModel: Model): Promise<StageContext> => ({
        essay,
        talent,
        skipChecks: !verify,
        completeBatch: await createBatchCompleter(targetModel, essay, { journal: createJournal(targetModel) }),
      });
      const calls: Call[] = [];
      const analysis = await analyzeApplicant(revision, {
        talent,
        model,
        stages: engines,
        skipChecks: !verify,
        journal: createJournal(model),
        ids: { runId, applicantId },
        onCall: (call) => calls.push(call),
      });
      const context = await createContext(model);
      runs.push({
        ...measureInCode(context, analysis, calls, labels),
        ...(await measureJudges(context, labels, engines)),
        ...(await measureWithJudge(await createContext(judge), analysis)),
        evidenceStability: previousAnalysis && compareEvidence(previousAnalysis, analysis),
      });
      previousAnalysis = analysis;
    }
    trials.push(runs);
  }
  return trials;
}

/** Aggregates `applicants`, indexed by applicant and then by repeat, into each metric's mean and range. */
function aggregateMetrics(applicants: Measures[][], repeats: number): ArmReport["figures"] {
  return Object.fromEntries(
    METRIC_NAMES.flatMap((name) => {
      const byRepeat = Array.from({ length: repeats }, (_, repeat) =>
        addRatios(applicants.map((runs): Ratio => runs[repeat]?.[name] ?? [0, 0])),
      ).filter(([, count]) => count);
      const values = byRepeat.map(([sum, count]) => sum / count);
      const [sum, count] = addRatios(byRepeat);
      return count
        ? [
            [
              name,
              {
                value: sum / count,
                low: Math.min(...values),
                high: Math.max(...values),
                count: Math.round(count / values.length),
              },
            ],
          ]
        : [];
    }),
  );
}
