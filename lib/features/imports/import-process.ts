// Runs as a child process, because a large table would block the web process or exhaust its memory.
import { once } from "node:events";
import type { Application } from "#engines/essay/revision";
import { findMisaligned } from "#engines/preprocess/alignment/find-misaligned";
import { isRowProblem } from "#lib/core/intake/problem";
import { type Intake, readApplications, readIntake } from "#lib/core/intake/read-applications";
import { db } from "#lib/platform/db/client";
import { requireFound } from "#lib/platform/errors/require-found";
import { toUserError } from "#lib/platform/errors/to-user-error";
import { log } from "#lib/platform/logging/log";
import { lowerProcessPriority } from "#lib/platform/process/priority";
import { storeCvs } from "./cv/store-cvs.ts";
import { describePlan, MAX_LISTED } from "./describe-plan.ts";
import { planImport } from "./plan-import.ts";
import { createPreprocessPool } from "./preprocess-pool.ts";
import type { ImportPreview } from "./request.ts";
import type { ImportJob, ImportJobReply, ImportJobResult } from "./run-import-job.ts";
import { addToCycle, storeCycle } from "./store-cycle.ts";
import { storeList } from "./store-list.ts";

async function compareWithCycle(cycleId: string, applications: Application[]): Promise<ImportPreview["comparison"]> {
  const { name } = requireFound(await db.cycle.findUnique({ where: { id: cycleId } }));
  return { cycleName: name, ...describePlan(await planImport(db, cycleId, applications)) };
}

async function buildPreview({ applications, problems, ...table }: Intake, cycleId?: string): Promise<ImportPreview> {
  const misalignments = findMisaligned(applications);
  const misaligned = applications.filter((_, index) => misalignments[index]?.length);
  const listIds = (subset: typeof applications): string[] => subset.slice(0, MAX_LISTED).map(({ id }) => id);
  const [first] = applications;
  return {
    ...table,
    problems: problems.toSorted((a, b) => Number(isRowProblem(a)) - Number(isRowProblem(b))).slice(0, MAX_LISTED),
    counts: {
      applicants: applications.length,
      misaligned: misaligned.length,
      brokenRows: problems.filter(isRowProblem).length,
    },
    comparison: cycleId ? await compareWithCycle(cycleId, applications) : undefined,
    misalignedIds: listIds(misaligned),
    example: first && {
      ...first,
      answers: first.answers.map(({ question, text }) => ({ question, text: text.slice(0, 300).toWellFormed() })),
    },
  };
}

async function updateStatistics<T>(result: T): Promise<T> {
  // Without ANALYZE, the planner's row estimates are stale until autovacuum runs. A failure does not affect the import.
  await db.$executeRaw`ANALYZE "Applicant", "RoundEntry", "Role", "Flag"`.catch((error: unknown) =>
    log.warn({ error }, "ANALYZE failed after an import"),
  );
  return result;
}

async function executeJob(job: ImportJob): Promise<ImportJobResult> {
  if ("list" in job) return updateStatistics(await storeList(job));
  if ("cvs" in job) return updateStatistics(await storeCvs(job));
  if ("preview" in job) return buildPreview(await readIntake(job.path, job.options), job.preview.cycleId);
  const { actor, into, sample, uploadId } = job;
  const applications = await readApplications(job.path, job.options);
  const preprocess = await createPreprocessPool(applications.length);
  const cycleId = await ("cycleId" in into
    ? addToCycle(into.cycleId, applications, into.whenChanged, { ...into, actor, preprocess, uploadId })
    : storeCycle({ ...into, sample }, applications, { actor, preprocess }));
  return updateStatistics(cycleId);
}

function toErrorReply(error: unknown): ImportJobReply {
  const { code, values } = toUserError(error);
  return { problem: { code, values } };
}

lowerProcessPriority();
process.on("disconnect", () => process.exit());
const [job] = await once(process, "message");
process.send?.(await executeJob(job).then((result) => ({ result }), toErrorReply), () => process.exit());
