import { planSchema, type ReplayReport, replayAnalysis } from "#engines/pipeline/replay";
import type { PreviousAnalysis } from "#engines/pipeline/reusable-parts";
import { findPartStage } from "#engines/result/part-id";
import { writeAuditEvent } from "#lib/core/audit/audit";
import { loadStoredScreeningTask } from "#lib/features/screening/screening-task";
import { getTalentVersion } from "#lib/features/talent/versions";
import { db } from "#lib/platform/db/client";
import { requireFound } from "#lib/platform/errors/require-found";
import { UserError } from "#lib/platform/errors/user-error";
import { type LoadedResult, loadResult } from "./load-result.ts";

export interface ReplayedResult extends ReplayReport, Pick<LoadedResult, "calls" | "revision" | "analysis"> {
  version: number;
  /** The differing parts whose prompts had a precedent that was since erased, or withdrawn by an opt-out. */
  precedentPartIds: string[];
}

/** Loads the result before `version`, with the talent model of the last run with a model, as the worker does. */
async function loadPreviousAnalysis(revisionId: string, version: number): Promise<PreviousAnalysis | undefined> {
  const rows = await db.result.findMany({
    where: { revisionId, version: { lt: version } },
    orderBy: { version: "desc" },
    select: { id: true, run: { select: { usesModel: true, talentModelId: true } } },
  });
  const result = rows[0] && (await loadResult(rows[0].id));
  if (!result) return undefined;
  const modelRun = rows.find(({ run }) => run.usesModel)?.run;
  const talent = modelRun ? (await getTalentVersion(modelRun.talentModelId)).content : result.talent;
  return { analysis: result.analysis, masks: result.revision.masks, talent };
}

/** Rebuilds a stored result from its journal, without calling a model. The caller must authorise. */
export async function replayResult(resultId: string): Promise<ReplayedResult> {
  const { row, revision, talent, analysis, calls } = requireFound(await loadResult(resultId));
  const { revisionId, version } = row;
  const screening = analysis.screening && (await loadStoredScreeningTask(analysis.screening));
  const replayed = await replayAnalysis(revision, analysis, {
    screening,
    talent,
    plan: planSchema.nullable().parse(row.plan) ?? undefined,
    calls,
    previous: await loadPreviousAnalysis(revisionId, version),
  });
  const usedPrecedentIds = new Set(analysis.screening?.criteria.flatMap(({ precedents }) => precedents));
  const isPrecedentMissing = ((await screening?.findPrecedents())?.length ?? 0) < usedPrecedentIds.size;
  const precedentPartIds = replayed.differences
    .map(({ part }) => part)
    .filter((part) => isPrecedentMissing && findPartStage(part) === "screening");
  return { ...replayed, version, calls, revision, analysis, precedentPartIds };
}

/**
 * Replays a result for the CLI, without authorisation. `cycle` is a name or an id; `version` defaults to the latest.
 */
export async function replayApplicant(
  externalId: string,
  { cycle, version }: { cycle?: string; version?: number },
): Promise<ReplayedResult> {
  const applicants = await db.applicant.findMany({ where: { externalId }, include: { cycle: true } });
  const matches = applicants.filter((row) => !cycle || [row.cycle.id, row.cycle.name].includes(cycle));
  const [applicant] = matches;
  if (!applicant) throw new UserError("unknownApplicants", { ids: externalId });
  if (matches.length > 1)
    throw new UserError("whichCycle", {
      cycles: matches.map((row) => `${row.cycle.name} (${row.cycle.id})`).join(", "),
    });
  const result = await db.result.findFirst({
    where: { applicantId: applicant.id, version },
    orderBy: { version: "desc" },
  });
  if (!result) throw new UserError("noResult");
  await writeAuditEvent({ via: "cli" }, "viewed", "calls", { cycleId: applicant.cycleId, applicantId: applicant.id });
  return replayResult(result.id);
}
