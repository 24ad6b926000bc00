import { randomUUID } from "node:crypto";
import type { Application } from "#engines/essay/revision";
import type { Model } from "#engines/model/batch-completer";
import type { Actor } from "#lib/core/access/permissions";
import type { Filter, Selection } from "#lib/core/applicants/filter";
import { type Card, EMPTY_CARD, EMPTY_ENTRY } from "#lib/core/applicants/scorecard";
import { loadActors } from "#lib/core/auth/auth";
import { getCurrentForm } from "#lib/core/rounds/form";
import { requireRound } from "#lib/core/rounds/round";
import { runJob } from "#lib/entrypoints/worker/run-job";
import { assignReaders } from "#lib/features/assignments/assign";
import { storeCycle } from "#lib/features/imports/store-cycle";
import type { ViewedVersions } from "#lib/features/review/append-submission";
import { saveScorecard } from "#lib/features/review/save-scorecard";
import { startRun } from "#lib/features/runs/start-run";
import { getCurrentTalent } from "#lib/features/talent/versions";
import { db } from "#lib/platform/db/client";
import { ENGLISH, KOREAN } from "./applicants.ts";

export const DOCUMENTS = { round: "documents" } as const;

export async function createActor(
  role: Actor["role"],
  companies: string[] = [],
  { name = `${role} ${randomUUID().slice(0, 4)}` } = {},
): Promise<Actor> {
  const connectOrCreate = companies.map((name) => ({ where: { name }, create: { name } }));
  const { id } = await db.user.create({
    data: {
      name,
      email: `${randomUUID()}@example.com`,
      role,
      companies: { connectOrCreate },
    },
  });
  return (await loadActors([id]))[0] as Actor;
}

/** Starts a run and executes its jobs in this process. Without `model`, the results are extracted. */
export async function runJobsInline(
  admin: Actor,
  cycleId: string,
  options?: Parameters<typeof startRun>[2],
  model?: Model,
): Promise<void> {
  if (model) process.env.LLM_BASE_URL = model.server.settings.baseUrls.join();
  const runId = await startRun(admin, cycleId, options).finally(() => model && delete process.env.LLM_BASE_URL);
  for (const { id } of await db.applicant.findMany({ where: { queuedRunId: runId } }))
    await runJob({ runId, applicantId: id }, model);
}

/** Creates an analysed cycle and its users. The default is an English applicant at company A, and a Korean one at B. */
export async function createReviewFixture(
  applications: Application[] = [
    { ...ENGLISH, company: "A" },
    { ...KOREAN, company: "B" },
  ],
  model?: Model,
) {
  const cycleId = await storeCycle({ name: "Test", sample: false }, applications);
  const admin = await createActor("admin");
  await runJobsInline(admin, cycleId, undefined, model);
  const ids = (await db.applicant.findMany({ where: { cycleId }, orderBy: { position: "asc" } })).map(({ id }) => id);
  const select = (ids?: string[], filter?: Partial<Filter>): Selection => ({
    cycleId,
    ids,
    filter: { ...DOCUMENTS, ...filter },
  });
  return {
    cycleId,
    ids,
    admin,
    recruiter: await createActor("recruiter", ["A"]),
    evaluators: [await createActor("evaluator"), await createActor("evaluator"), await createActor("evaluator")],
    select,
    assignReviewers: (readers: Actor[], selection = select(), readersEach = readers.length) =>
      assignReaders(admin, { selection, readerIds: readers.map(({ id }) => id), plan: { readersEach } }),
  };
}

export const createScorecard = (rating: number, note = "", competencies: Card["competencies"] = {}): Card => ({
  ...EMPTY_CARD,
  competencies,
  overall: { ...EMPTY_ENTRY, rating, note },
});

/** Returns the versions that a reviewer of `applicantId` sees now. */
export async function getViewedVersions(applicantId: string, roundKey?: string): Promise<ViewedVersions> {
  const latest = { orderBy: { version: "desc" }, take: 1 } as const;
  const { id, results, applicant } = await db.revision.findFirstOrThrow({
    where: { applicantId },
    include: { results: latest, applicant: true },
    ...latest,
  });
  const form = await getCurrentForm((await requireRound(applicant.cycleId, roundKey)).id);
  const talent = await getCurrentTalent(applicant.cycleId);
  return { revisionId: id, resultId: results[0]?.id ?? null, talentModelId: talent.id, formId: form.id };
}

export const FIRST_SAVE = { ...DOCUMENTS, baseVersion: 0, clientTabId: "tab", sequence: 1 };

/** Submits `card`, or amends the actor's previous submission with it. */
export async function submitScorecard(actor: Actor, applicantId: string, card: Card, round: string = DOCUMENTS.round) {
  const own = await db.assignment.findFirst({ where: { applicantId, reviewerId: actor.id, round: { key: round } } });
  const submit = await getViewedVersions(applicantId, round);
  return saveScorecard(actor, applicantId, { ...FIRST_SAVE, baseVersion: own?.version ?? 0, round, card, submit });
}
