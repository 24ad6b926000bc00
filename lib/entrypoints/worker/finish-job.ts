import type { Span } from "#engines/essay/span";
import { getOutcome } from "#engines/result/part";
import { type AnalysisWithPlan, buildCounterUpsert, countNewParts } from "#lib/core/counters/quality-counters";
import type { AnalysisJob } from "#lib/features/runs/queue";
import { ACTIVITY_ASSIGNMENTS } from "#lib/features/runs/run-activity";
import { RUN_FINISHED_EVENT_INSERT } from "#lib/features/webhooks/queue-event";
import { db } from "#lib/platform/db/client";
import { Prisma } from "#lib/platform/db/generated/client";

interface JobResult extends AnalysisWithPlan {
  revisionId: string;
  masks: Span[][];
  /** The role's rubric when the job was loaded. */
  rubricId: string | null;
  previous?: AnalysisWithPlan;
  /** True if the reading parts are copies from `previous`, and so do not follow the run's talent model. */
  retainsTalentModel?: boolean;
}

/**
 * Stores `result` and counts the job in its run. Without `result`, marks the applicant as failed.
 * It is one statement in which every write depends on `claimed`, so a redelivered job takes effect exactly once.
 */
export async function finishJob(job: AnalysisJob, result?: JobResult): Promise<void> {
  await db.$executeRaw`
    WITH claimed AS (${buildApplicantClaim(job, result)}),
      ${result ? buildResultWrites(job, result) : Prisma.empty}
      token_usage AS (${buildUsageQuery(job)}),
      updated_runs AS (${buildRunUpdate(job)} RETURNING "Run".*)
    ${RUN_FINISHED_EVENT_INSERT}`;
}

/** Dequeues the applicant and sets their outcome. The SQL returns no row if they are no longer queued in `runId`. */
const buildApplicantClaim = ({ applicantId, runId }: AnalysisJob, result?: JobResult): Prisma.Sql => Prisma.sql`
  UPDATE "Applicant" SET "queuedRunId" = NULL, outcome = ${result ? getOutcome(result.analysis) : "failed"}::"Outcome",
    "awaitsScreening" = "awaitsScreening"
      AND (SELECT "rubricId" FROM "Role" WHERE id = "roleId") IS DISTINCT FROM ${result?.rubricId ?? null}::uuid,
    "talentModelId" = CASE WHEN ${!result || result.retainsTalentModel === true} THEN "talentModelId"
      ELSE (SELECT "talentModelId" FROM "Run" WHERE id = ${runId}::uuid) END
  WHERE id = ${applicantId}::uuid AND "queuedRunId" = ${runId}::uuid RETURNING id, "cycleId"`;

/** Two CTEs, each with a trailing comma: the result insert, and the quality counters of an inserted result. */
function buildResultWrites(job: AnalysisJob, result: JobResult): Prisma.Sql {
  const cycleQuery = Prisma.sql`SELECT "cycleId" FROM claimed, inserted`;
  return Prisma.sql`
    inserted AS (${buildResultInsert(job, result)}),
    counted AS (${buildCounterUpsert(cycleQuery, result.plan, countNewParts(result, result.previous))}),`;
}

/** Appends the next result version for `claimed`, unless `analysis` equals the revision's latest one. */
function buildResultInsert({ runId }: AnalysisJob, { revisionId, analysis, plan, masks }: JobResult): Prisma.Sql {
  const analysisJson = JSON.stringify(analysis);
  return Prisma.sql`
    INSERT INTO "Result" (id, "applicantId", "revisionId", "runId", version, analysis, plan, masks)
    SELECT gen_random_uuid(), id, ${revisionId}::uuid, ${runId}::uuid,
      (SELECT coalesce(max(version), 0) + 1 FROM "Result" WHERE "applicantId" = claimed.id),
      ${analysisJson}::jsonb, ${plan ? JSON.stringify(plan) : null}::jsonb, ${JSON.stringify(masks)}::jsonb
    FROM claimed WHERE ${analysisJson}::jsonb IS DISTINCT FROM
      (SELECT analysis FROM "Result" WHERE "revisionId" = ${revisionId}::uuid ORDER BY version DESC LIMIT 1)
    RETURNING id`;
}

/** Sums the applicant's calls and tokens since the run started. */
const buildUsageQuery = ({ applicantId, runId }: AnalysisJob): Prisma.Sql => Prisma.sql`
  SELECT count(*) AS calls, sum("promptTokens") AS prompt, sum("cachedTokens") AS cached, sum("outputTokens") AS output
  FROM "Call" WHERE "applicantId" = ${applicantId}::uuid
    AND "createdAt" >= (SELECT "createdAt" FROM "Run" WHERE id = ${runId}::uuid)`;

/** If `claimed` has a row, adds it and `token_usage` to the run. The last applicant finishes the run. */
const buildRunUpdate = ({ runId }: AnalysisJob): Prisma.Sql => Prisma.sql`
  UPDATE "Run" SET done = done + 1, calls = "Run".calls + token_usage.calls, ${ACTIVITY_ASSIGNMENTS},
    "promptTokens" = "promptTokens" + coalesce(prompt, 0), "outputTokens" = "outputTokens" + coalesce(output, 0),
    "cachedTokens" = coalesce("cachedTokens" + cached, "cachedTokens", cached),
    problem = CASE WHEN status = 'paused' THEN problem END,
    status = CASE WHEN done + 1 = total THEN 'finished' ELSE status END,
    "finishedAt" = CASE WHEN done + 1 = total THEN now() END
  FROM token_usage WHERE id = ${runId}::uuid AND EXISTS (SELECT FROM claimed)`;
