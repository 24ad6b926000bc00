import { fromPrisma } from "pg-boss";
import { buildRoleAccessFilter } from "#lib/core/access/access-scope";
import { type Actor, authorize } from "#lib/core/access/permissions";
import type { CountableApplicantFilter } from "#lib/core/applicants/count-applicants";
import { lockCycle } from "#lib/core/applicants/lock-cycle";
import { writeAuditEvent } from "#lib/core/audit/audit";
import { listUpToDateTalentIds } from "#lib/features/talent/versions";
import { db } from "#lib/platform/db/client";
import { requireFound } from "#lib/platform/errors/require-found";
import { UserError } from "#lib/platform/errors/user-error";
import { readSettings } from "#lib/platform/settings/settings";
import { assertNoActiveRun } from "./assert-no-active-run.ts";
import { type AnalysisJob, getQueueProducer, QUEUE } from "./queue.ts";

const BATCH_SIZE = 5000;

export const hasModel = (): boolean => readSettings().LLM_BASE_URL.length > 0;

export const TRIAL_SIZE = 50;

/**
 * Matches applicants whose result is missing, outdated or improvable. Without a model, a model result matches only if
 * it needs screening.
 */
export function buildPendingAnalysisFilter(cycleId: string, upToDateTalentIds: string[]): CountableApplicantFilter {
  const outdatedFilter = { OR: [{ talentModelId: { notIn: upToDateTalentIds } }, { awaitsScreening: true }] };
  const improvableFilters: CountableApplicantFilter[] = hasModel()
    ? [{ outcome: { not: "model" } }, outdatedFilter]
    : [{ outcome: "extract", ...outdatedFilter }, { awaitsScreening: true }];
  return {
    cycleId,
    optedOut: false,
    alignmentBlocked: hasModel() ? false : undefined,
    OR: [{ outcome: null }, ...improvableFilters],
  };
}

interface RunOptions {
  trial?: boolean;
  failedOnly?: boolean;
  /** Limits the run to this role's applicants, and requires only the `decide` permission. */
  screenedRoleId?: string;
}

/**
 * Queues the cycle's pending applicants and returns the run's id. Throws `runActive` or `nothingToRun`. A `trial`
 * samples the list at even intervals, so that it covers the roles.
 */
export async function startRun(
  actor: Actor | undefined,
  cycleId: string,
  { trial = false, failedOnly = false, screenedRoleId }: RunOptions = {},
): Promise<string> {
  authorize(actor, screenedRoleId ? "decide" : "manageCycles");
  if (screenedRoleId)
    requireFound(
      await db.role.count({
        where: { id: screenedRoleId, cycleId, rubricId: { not: null }, ...buildRoleAccessFilter(actor) },
      }),
    );
  const boss = await getQueueProducer();
  const upToDateTalentIds = await listUpToDateTalentIds(cycleId);

  return db.$transaction(async (tx) => {
    // The lock serializes concurrent starts, so that only one creates a run.
    await lockCycle(tx, cycleId);
    const talent = requireFound(
      await tx.talentModel.findFirst({ where: { cycleId }, orderBy: { version: "desc" }, select: { id: true } }),
    );
    await assertNoActiveRun(tx, cycleId);

    const pending = await tx.applicant.findMany({
      where: {
        ...buildPendingAnalysisFilter(cycleId, upToDateTalentIds),
        roleId: screenedRoleId,
        outcome: failedOnly ? "failed" : undefined,
      },
      select: { id: true, position: true },
      orderBy: { position: "asc" },
    });
    if (!pending.length) throw new UserError("nothingToRun");
    const stride = trial ? Math.max(1, pending.length / TRIAL_SIZE) : 1;
    const applicants = pending.filter((_, index) => index % stride < 1).slice(0, trial ? TRIAL_SIZE : undefined);
    const previousRun = await tx.run.findFirst({ where: { cycleId }, orderBy: { createdAt: "desc" } });
    const approvesTrial =
      !trial &&
      !failedOnly &&
      !screenedRoleId &&
      previousRun?.trial === true &&
      !previousRun.cancelled &&
      previousRun.talentModelId === talent.id;
    const { id: runId } = await tx.run.create({
      data: {
        cycleId,
        talentModelId: talent.id,
        startedById: actor.id,
        usesModel: hasModel(),
        total: applicants.length,
        trial,
        approvesTrial,
      },
    });
    for (let start = 0; start < applicants.length; start += BATCH_SIZE) {
      const batch = applicants.slice(start, start + BATCH_SIZE);
      await tx.applicant.updateMany({ where: { id: { in: batch.map(({ id }) => id) } }, data: { queuedRunId: runId } });
      const jobs = batch.map(({ id, position }) => ({
        data: { runId, applicantId: id } satisfies AnalysisJob,
        group: { id: runId },
        singletonKey: id,
        // The top of the list finishes first, and a small cycle never waits behind a large one.
        priority: -position,
      }));
      await boss.insert(QUEUE, jobs, { db: fromPrisma(tx) });
    }
    await writeAuditEvent(actor, "changed", "run", { cycleId, detail: { runId, started: applicants.length } }, tx);
    return runId;
  });
}
