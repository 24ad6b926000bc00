import { randomUUID } from "node:crypto";
import { Readable } from "node:stream";
import { decideApplicants } from "#lib/features/decisions/decide";
import { saveTableUpload } from "#lib/features/imports/import-table";
import { addCompany } from "#lib/features/people/manage-companies";
import { getReading } from "#lib/features/review/get-reading";
import { approveRubric, draftFromPosting } from "#lib/features/screening/rubrics";
import { addWebhook } from "#lib/features/webhooks/manage-webhooks";
import { db } from "#lib/platform/db/client";
import { createTestModel } from "./analyze.ts";
import { ENGLISH } from "./applicants.ts";
import { attachFiles } from "./cvs.ts";
import { createActor, createReviewFixture, DOCUMENTS, runJobsInline } from "./review-fixture.ts";
import { addAssessmentRound, approveClosing } from "./rounds-fixture.ts";
import { CRITERIA, POSTING } from "./screening.ts";
import { startScriptedModel } from "./scripted-model.ts";

/** The applicant `id` is in both rounds, belongs to the recruiter's company and is assigned to the evaluator. */
export async function createPermissionFixture() {
  const team = await createReviewFixture();
  const [id] = team.ids;
  const [evaluator, idleEvaluator] = team.evaluators;
  await decideApplicants(team.admin, {
    selection: team.select(),
    expected: 2,
    choice: "advance",
    reason: "Test",
    override: false,
  });
  for (const round of ["documents", "interviews"])
    await team.assignReviewers([evaluator], team.select([id], { round }));
  const { revisionId, resultId } = await getReading(team.admin, id, DOCUMENTS);
  const { roleId } = await db.applicant.findUnique({ where: { id } });
  const actors = {
    admin: team.admin,
    recruiter: team.recruiter,
    evaluator,
    idleEvaluator,
    otherRecruiter: await createActor("recruiter", ["C"]),
    signedOut: undefined,
  };
  return { ...team, id, roleId, actors, version: { revisionId, resultId }, selection: team.select([id]) };
}

export const createUpload = (text) => Readable.from([Buffer.from(text)]);

export const uploadTable = (admin) => saveTableUpload(admin, createUpload("id,Why?\n1,Because."));

export const createCompany = (admin) => addCompany(admin, randomUUID());

export const createMerge = async ({ admin }) => ({
  sourceId: await createCompany(admin),
  targetId: await createCompany(admin),
});

/** The URL is only stored: no test that uses it runs the dispatcher. */
export async function createWebhook(admin) {
  const secret = await addWebhook(admin, { url: "https://hooks.invalid/" });
  return (await db.webhook.findFirst({ where: { secret } })).id;
}

/** Returns the id of a CV batch that awaits confirmation. */
export async function createPendingBatch(admin) {
  const into = { name: "Hires", role: "Engineer", blind: true };
  return (await attachFiles(admin, into, { "2.txt": "Skills\nSQL\nIda Voss\nOperations Analyst" })).pending.batchId;
}

/** Returns a function that calls `create` once for each fixture. */
function memoizeByFixture(create) {
  const values = new WeakMap();
  return (fixture) => values.getOrInsertComputed(fixture, create);
}

/** A second cycle at the recruiter's company, with results from a model, which labels need. */
export const getModelCycle = memoizeByFixture(async () => {
  using server = await startScriptedModel();
  return await createReviewFixture([{ ...ENGLISH, company: "A" }], createTestModel(server.url));
});

export const getAssessmentRound = memoizeByFixture(addAssessmentRound);

export const getClosedRound = memoizeByFixture(async ({ admin, cycleId }) => {
  const ref = { cycleId, key: "documents" };
  await approveClosing(admin, ref);
  return ref;
});

/** Returns the id of a label that belongs to `actor`, so that ownership is not what denies them. */
export async function createLabel(fixture, actor = fixture.admin) {
  const {
    cycleId,
    ids: [applicantId],
  } = await getModelCycle(fixture);
  const { key: callKey } = await db.call.findFirst({ where: { applicantId } });
  const { id: resultId } = await db.result.findFirst({ where: { applicantId } });
  const label = { part: randomUUID(), source: "random", subject: { kind: "coverage", question: "Why?" } };
  return (await db.label.create({ data: { ...label, cycleId, applicantId, callKey, resultId, labellerId: actor.id } }))
    .id;
}

/** Drafts criteria for `roleId`, and returns the request that approves them. */
export async function draftApproval({ admin, roleId }) {
  await draftFromPosting(admin, { roleId, text: POSTING });
  const criteria = [{ text: CRITERIA[0], required: true, cites: [] }];
  return { roleId, baseVersion: await db.rubric.count({ where: { roleId } }), criteria };
}

/** Returns a screened applicant at the recruiter's company, in a new cycle, who awaits sign-off. */
export async function createScreeningCase() {
  const {
    admin,
    cycleId,
    ids: [applicantId],
  } = await createReviewFixture([{ ...ENGLISH, company: "A" }]);
  const { roleId } = await db.applicant.findUnique({ where: { id: applicantId } });
  await approveRubric(admin, await draftApproval({ admin, roleId }));
  await runJobsInline(admin, cycleId, { screenedRoleId: roleId });
  return { applicantId, resultId: (await getReading(admin, applicantId, DOCUMENTS)).screening.resultId };
}
