import { expect } from "@playwright/test";
import { defaultTalentModel } from "#engines/talent/talent-model";
import { assignReaders } from "#lib/features/assignments/assign";
import { decideApplicants } from "#lib/features/decisions/decide";
import { storeCycle } from "#lib/features/imports/store-cycle";
import { startRun } from "#lib/features/runs/start-run";
import { saveTalent } from "#lib/features/talent/edit-talent";
import { db } from "#lib/platform/db/client";
import { ENGLISH, KOREAN } from "#testing/applicants";
import { createActor, DOCUMENTS } from "#testing/review-fixture";

const APPLICATIONS = [ENGLISH, KOREAN, { ...ENGLISH, id: "T-3", name: "Omar Vane" }];

/** A recruiter gets the default company, whose name is empty. */
export const createUser = (role, name) => createActor(role, role === "recruiter" ? [""] : [], { name });

/** Returns a cycle's ids and URL paths. Applicants are in import order. */
export async function loadCycle(id) {
  const applicants = await db.applicant.findMany({ where: { cycleId: id }, orderBy: { position: "asc" } });
  return {
    id,
    path: `/cycles/${id}`,
    roleId: applicants[0].roleId,
    applicantIds: applicants.map((applicant) => applicant.id),
    applicantPaths: applicants.map((applicant) => `/applicants/${applicant.id}`),
  };
}

export type SeededCycle = Awaited<ReturnType<typeof loadCycle>>;

export const createCycle = async (applications = APPLICATIONS) =>
  loadCycle(await storeCycle({ name: "Spring", sample: false }, applications));

/** Starts a run, and waits for the server's worker to finish it. */
export async function analyzeCycle(actor, cycle, options) {
  const id = await startRun(actor, cycle.id, options);
  await expect
    .poll(() => db.run.findUnique({ where: { id } }), { intervals: [50], timeout: 60_000 })
    .toMatchObject({ status: "finished" });
  return cycle;
}

/** Saves version 2 of the talent model, in which the English applicants' role has 7 of the 8 competencies. */
export function removeIntegrityCompetency(admin, cycle) {
  const competencies = defaultTalentModel.competencies.map(({ id }) => id).filter((id) => id !== "integrity");
  const content = { ...defaultTalentModel, roles: [{ title: ENGLISH.role, competencies }] };
  return saveTalent(admin, { cycleId: cycle.id, baseVersion: 1, content });
}

export async function createAnalyzedCycle(admin, applications) {
  const cycle = await createCycle(applications);
  await removeIntegrityCompetency(admin, cycle);
  return analyzeCycle(admin, cycle);
}

/** Assigns every one of `readers` to every applicant. */
export const assignToAll = (actor, cycle, readers) =>
  assignReaders(actor, {
    selection: { cycleId: cycle.id, filter: DOCUMENTS },
    readerIds: readers.map(({ id }) => id),
    plan: { readersEach: readers.length },
  });

export const recordDecision = (actor, cycle, ids, choice, reason = "Read by the panel") =>
  decideApplicants(actor, {
    selection: { cycleId: cycle.id, ids, filter: DOCUMENTS },
    expected: ids.length,
    choice,
    reason,
    override: false,
  });
