import { createEssayView } from "#engines/essay/essay";
import type { MaskedRevision } from "#engines/essay/revision";
import { createTextMasker, hasSameMasks, masksSchema } from "#engines/masking/masker";
import type { Model } from "#engines/model/batch-completer";
import { createEmbedder } from "#engines/model/embed";
import { analyzeApplicant } from "#engines/pipeline/analyze-applicant";
import { hasModelReading, mergeModelParts } from "#engines/pipeline/merge-model-parts";
import { mergePreviousParts } from "#engines/pipeline/merge-previous-parts";
import { buildPlan, planSchema } from "#engines/pipeline/replay";
import type { PreviousAnalysis } from "#engines/pipeline/reusable-parts";
import { type Analysis, analysisSchema } from "#engines/result/analysis";
import { maskAnalysis } from "#engines/result/mask-analysis";
import { type IdentityRow, maskStoredRevision, parseIdentity } from "#lib/core/applicants/applicant-masks";
import { NEEDS_SCREENING_FILTER } from "#lib/core/applicants/screening-filters";
import type { Lease } from "#lib/features/runs/leases";
import { createPostgresJournal } from "#lib/features/runs/postgres-journal";
import type { AnalysisJob } from "#lib/features/runs/queue";
import { openCase } from "#lib/features/screening/cases";
import { createScreeningTask } from "#lib/features/screening/screening-task";
import { getTalentVersion } from "#lib/features/talent/versions";
import { db } from "#lib/platform/db/client";
import { log } from "#lib/platform/logging/log";
import { finishJob } from "./finish-job.ts";

interface PendingJobRow extends IdentityRow {
  blind: boolean;
  revisionId: string;
  talentModelId: string;
  usesModel: boolean;
  previousAnalysis: unknown;
  previousPlan: unknown;
  previousMasks: unknown;
  previousTalentId: string | null;
  rubricId: string | null;
  suggests: boolean;
  companyId: string;
}

/** Analyses the job's applicant and stores the result. Returns false if the run needs a model and `model` is undefined. */
export async function runJob(job: AnalysisJob, model: Model | undefined, lease?: Lease): Promise<boolean> {
  const { applicantId, runId, urgent } = job;
  const row = await findPendingJob(job);
  if (!row) return true;
  if (row.usesModel && !model) return false;
  const rubricId =
    row.rubricId && (await db.applicant.count({ where: { id: applicantId, ...NEEDS_SCREENING_FILTER } }))
      ? row.rubricId
      : null;
  const [revision, journal] = [maskStoredRevision(row, row, row.blind), createPostgresJournal(applicantId, lease)];
  const embed = model?.embedding
    ? createEmbedder(model.embedding, revision.hash, { journal, signal: lease?.signal }, (problem) =>
        log.warn(
          { problem, applicantId },
          "embedding request failed: check LLM_EMBEDDING_BASE_URL with `mitjul doctor`",
        ),
      )
    : undefined;
  using screening = rubricId
    ? await createScreeningTask({ ...row, applicantId, rubricId }, revision, { embed, onWithdrawn: lease?.stop })
    : undefined;
  const previous = row.previousTalentId
    ? {
        analysis: analysisSchema.parse(row.previousAnalysis),
        masks: masksSchema.parse(row.previousMasks),
        plan: planSchema.safeParse(row.previousPlan).data,
        talent: (await getTalentVersion(row.previousTalentId)).content,
      }
    : undefined;
  const talent = (await getTalentVersion(row.talentModelId)).content;
  const analysis = await analyzeApplicant(revision, {
    ids: { runId, applicantId },
    screening,
    talent,
    model: row.usesModel ? model : undefined,
    previous,
    journal,
    signal: lease?.signal,
    urgent,
  });
  const plan = row.usesModel && model ? await buildPlan(model, rubricId !== null) : undefined;
  const maskedPrevious = previous && applyCurrentMasks(previous, revision, row);
  const mergeAnalyses = (source: Analysis): Analysis =>
    row.usesModel
      ? mergePreviousParts(analysis, source, talent)
      : mergeModelParts(analysis, source, screening?.criteria);
  if (rubricId) await openCase(applicantId);
  await finishJob(job, {
    revisionId: row.revisionId,
    rubricId: row.rubricId,
    analysis: maskedPrevious ? mergeAnalyses(maskedPrevious) : analysis,
    retainsTalentModel: !row.usesModel && previous && hasModelReading(previous.analysis),
    plan,
    masks: revision.masks,
    previous,
  });
  return true;
}

/** A result is stored with the masks of `revision`, so parts that are retained from `previous` must honour them too. */
function applyCurrentMasks(previous: PreviousAnalysis, revision: MaskedRevision, row: IdentityRow): Analysis {
  if (hasSameMasks(revision, previous.masks)) return previous.analysis;
  return maskAnalysis(
    previous.analysis,
    createEssayView(revision, "masked"),
    createTextMasker(revision, parseIdentity(row)),
  );
}

/** Loads the job's inputs. Returns `undefined` if the applicant is no longer queued in `runId`. */
async function findPendingJob({ applicantId, runId }: AnalysisJob): Promise<PendingJobRow | undefined> {
  const [row] = await db.$queryRaw<PendingJobRow[]>`
    SELECT v.id AS "revisionId", v.hash, v.role, v.answers, a.name, a."knownValues", c.blind, run."talentModelId", run."usesModel",
      last.masks AS "previousMasks",
      last.analysis AS "previousAnalysis", last.plan AS "previousPlan", o."rubricId", o.suggests, o."companyId",
      -- A run without a model retains the model-written parts, so they follow the last run with a model.
      (SELECT "talentModelId" FROM "Result" r JOIN "Run" ON "Run".id = r."runId" WHERE r."revisionId" = v.id
        ORDER BY "usesModel" DESC, r.version DESC LIMIT 1) AS "previousTalentId"
    FROM "Applicant" a JOIN "Run" run ON run.id = a."queuedRunId" JOIN "Revision" v ON v."applicantId" = a.id
    JOIN "Role" o ON o.id = a."roleId" JOIN "Cycle" c ON c.id = a."cycleId"
    LEFT JOIN LATERAL (
      SELECT analysis, plan, masks FROM "Result" r WHERE r."revisionId" = v.id ORDER BY r.version DESC LIMIT 1
    ) last ON true
    WHERE a.id = ${applicantId}::uuid AND run.id = ${runId}::uuid ORDER BY v.version DESC LIMIT 1`;
  return row;
}
