import { listAccessibleRoles } from "#lib/core/access/access-scope";
import { type Actor, authorize } from "#lib/core/access/permissions";
import { countApplicants } from "#lib/core/applicants/count-applicants";
import { getCurrentTalent, listUpToDateTalentIds } from "#lib/features/talent/versions";
import { db } from "#lib/platform/db/client";
import type { Run } from "#lib/platform/db/generated/client";
import type { Outcome, RunStatus } from "#lib/platform/db/generated/enums";
import { findRunProblem, type RunProblem } from "./run-problem.ts";
import { buildPendingAnalysisFilter, hasModel, TRIAL_SIZE } from "./start-run.ts";

export interface RunProgress {
  /** The cost of the latest run. Absent if it made no call. */
  cost?: { applicantsPerHour: number; promptTokens: number; outputTokens: number; cacheHitRate: number | null };
  /** The active run, if any. */
  run?: {
    id: string;
    status: RunStatus;
    problem: RunProblem | null;
    total: number;
    done: number;
    secondsLeft?: number;
  };
}

export interface Progress extends RunProgress {
  hasModel: boolean;
  /** Excludes applicants who opted out. */
  applicants: Record<Outcome | "none", number>;
  /** How many applicants a new run would queue. */
  runnableCount: number;
  alignmentBlockedCount: number;
  /** The applicants in `alignmentBlockedCount` who have no result. */
  blockedUnanalyzedCount: number;
  /** The applicants whose result follows an earlier talent model. */
  outdatedCount: number;
  /** The applicants in `outdatedCount` whose result is not only extracts, so that updating it needs a model. */
  outdatedModelCount: number;
  /** The applicants whose result predates their role's approved criteria. */
  unscreenedCount: number;
  /** Set if a trial would cover only some of the runnable applicants. */
  trialSize?: number;
  /** The last run was a trial of the current talent model. */
  awaitsApproval: boolean;
  approvedBy?: string;
  /** The last run was cancelled. */
  wasCancelled: boolean;
}

const RATE_WINDOW = 500;
const MIN_DURATION_SECONDS = 0.001;

export async function getProgress(actor: Actor | undefined, cycleId: string): Promise<Progress> {
  authorize(actor, "browse");
  const roleIds = (await listAccessibleRoles(actor, cycleId)).map(({ id }) => id);
  // Read the run first, so that a finished run is never returned with counts from before it finished.
  const run = await findLatestRun(cycleId);
  const [talent, upToDateTalentIds] = await Promise.all([getCurrentTalent(cycleId), listUpToDateTalentIds(cycleId)]);
  const isIdle = !run || run.status === "finished";
  const [groups, runnableCount, approval] = await Promise.all([
    db.applicantCounter.groupBy({
      by: ["outcome", "alignmentBlocked", "talentModelId", "awaitsScreening"],
      where: { roleId: { in: roleIds }, optedOut: false },
      _sum: { count: true },
    }),
    isIdle ? countApplicants(roleIds, buildPendingAnalysisFilter(cycleId, upToDateTalentIds)) : 0,
    db.run.findFirst({
      where: { talentModelId: talent.id, approvesTrial: true },
      select: { startedBy: { select: { name: true } } },
    }),
  ]);
  const sumApplicants = (matches: (group: (typeof groups)[number]) => unknown): number =>
    groups.filter(matches).reduce((total, { _sum }) => total + (_sum.count ?? 0), 0);
  const countOutcome = (expected: Outcome | null): number => sumApplicants(({ outcome }) => outcome === expected);
  const isOutdated = ({ outcome, talentModelId }: (typeof groups)[number]): unknown =>
    outcome && talentModelId && !upToDateTalentIds.includes(talentModelId);
  const awaitsApproval = run?.trial === true && !run.cancelled && run.talentModelId === talent.id;
  return {
    ...(await buildRunProgress(run)),
    hasModel: hasModel(),
    applicants: {
      none: countOutcome(null),
      model: countOutcome("model"),
      mixed: countOutcome("mixed"),
      extract: countOutcome("extract"),
      failed: countOutcome("failed"),
    },
    runnableCount,
    alignmentBlockedCount: sumApplicants(({ alignmentBlocked }) => alignmentBlocked),
    blockedUnanalyzedCount: sumApplicants(({ alignmentBlocked, outcome }) => alignmentBlocked && !outcome),
    outdatedCount: sumApplicants(isOutdated),
    outdatedModelCount: sumApplicants((group) => isOutdated(group) && group.outcome !== "extract"),
    unscreenedCount: sumApplicants(({ outcome, awaitsScreening }) => outcome && awaitsScreening),
    trialSize: runnableCount > TRIAL_SIZE && !awaitsApproval ? TRIAL_SIZE : undefined,
    awaitsApproval,
    wasCancelled: run?.cancelled === true,
    approvedBy: approval?.startedBy.name,
  };
}

/** Returns only the run's progress. It counts no applicants, so pages can poll it. */
export async function getRunProgress(actor: Actor | undefined, cycleId: string): Promise<RunProgress> {
  authorize(actor, "browse");
  await listAccessibleRoles(actor, cycleId);
  return buildRunProgress(await findLatestRun(cycleId));
}

const findLatestRun = (cycleId: string): Promise<Run | null> =>
  db.run.findFirst({ where: { cycleId }, orderBy: { createdAt: "desc" } });

async function buildRunProgress(run: Run | null): Promise<RunProgress> {
  if (!run) return {};
  const { id, status, total, done } = run;
  const perSecond = await computeThroughput(run);
  const cost = run.calls ? { applicantsPerHour: Math.round(perSecond * 3600), ...getTokenUsage(run) } : undefined;
  if (status === "finished") return { cost };
  const problem = await findRunProblem(run);
  const secondsLeft = done && !problem && status === "running" ? Math.ceil((total - done) / perSecond) : undefined;
  return { cost, run: { id, status, problem, total, done, secondsLeft } };
}

/**
 * Returns applicants per second of active time. For a running run it covers the last `RATE_WINDOW` results, unless the
 * run was interrupted among them.
 */
async function computeThroughput({ id, status, done, activeSeconds, activeAt, resumedAt }: Run): Promise<number> {
  const windowStart =
    status === "running" &&
    (await db.result.findFirst({
      where: { runId: id, createdAt: { gte: resumedAt, lte: activeAt } },
      orderBy: { createdAt: "desc" },
      skip: RATE_WINDOW,
      select: { createdAt: true },
    }));
  const seconds = windowStart ? (activeAt.getTime() - windowStart.createdAt.getTime()) / 1000 : activeSeconds;
  return (windowStart ? RATE_WINDOW : done) / Math.max(seconds, MIN_DURATION_SECONDS);
}

const getTokenUsage = ({
  promptTokens,
  cachedTokens,
  outputTokens,
}: Run): Omit<NonNullable<Progress["cost"]>, "applicantsPerHour"> => ({
  promptTokens: Number(promptTokens),
  outputTokens: Number(outputTokens),
  cacheHitRate: cachedTokens === null ? null : Number(cachedTokens) / (Number(promptTokens) || 1),
});
