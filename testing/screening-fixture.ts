import { vi } from "vitest";
import { runJob } from "#lib/entrypoints/worker/run-job";
import { getReading } from "#lib/features/review/get-reading";
import { startRun } from "#lib/features/runs/start-run";
import { submitSignOff } from "#lib/features/screening/cases";
import { getRoleScreening, setScreeningSettings } from "#lib/features/screening/role-screening";
import { approveRubric, draftFromPosting } from "#lib/features/screening/rubrics";
import { db } from "#lib/platform/db/client";
import { connectModel } from "#lib/platform/model/connect-model";
import { readSettings } from "#lib/platform/settings/settings";
import { createActor, createReviewFixture, DOCUMENTS } from "./review-fixture.ts";
import { createApplicationWithSentence, POSTING } from "./screening.ts";
import { startScriptedModel } from "./scripted-model.ts";

/** Starts a scripted model that reports a contradiction for the second applicant of `createScreeningFixture`. */
export const startScreeningModel = () =>
  startScriptedModel(({ stage, prompt }, reply) => {
    if (stage === "contradictions" && prompt.includes("90 vans"))
      (reply.contradictions as object[]).push({ first: 2, second: 12, about: "numbers" });
  });

/** Resolves to "done", or to the code of the error that `promise` rejects with. */
export const getOutcomeCode = (promise) =>
  promise.then(
    () => "done",
    ({ code, message }) => code ?? message,
  );

/** Creates a role with a draft rubric. The first applicant needs no escalation; the second has a contradiction. */
export async function createScreeningFixture(model, { suggests = false, company = "A" } = {}) {
  const applicants = [
    createApplicationWithSentence("T-1", "I hold a forklift licence from the quaxel yard."),
    createApplicationWithSentence("T-2", "Our depot sent out 90 vans each morning."),
  ];
  const team = await createReviewFixture(applicants.map((applicant) => ({ ...applicant, company })));
  const { cycleId, admin } = team;
  const [recruiter, senior, peer] = [
    await createActor("recruiter", [company]),
    await createActor("recruiter", [company]),
    await createActor("recruiter", [company]),
  ];
  const { id: roleId } = await db.role.findFirst({ where: { cycleId } });
  vi.stubEnv("LLM_BASE_URL", model.url);
  await setScreeningSettings(admin, { roleId, suggests, seniorIds: [senior.id] });
  await draftFromPosting(recruiter, { roleId, text: POSTING });
  const approve = async (edit = (criteria) => criteria) => {
    const [{ version, criteria }] = (await getRoleScreening(recruiter, roleId)).versions;
    return approveRubric(recruiter, { roleId, baseVersion: version, criteria: edit(criteria) });
  };
  async function run(options = { screenedRoleId: roleId }) {
    const runId = await startRun(options.screenedRoleId ? recruiter : admin, cycleId, options);
    for (const { id } of await db.applicant.findMany({ where: { queuedRunId: runId } }))
      await runJob({ runId, applicantId: id }, connectModel(readSettings(), { outageTimeoutMs: 1000 }));
  }
  const getCase = async (actor, id) => (await getReading(actor, id, DOCUMENTS)).screening;
  async function buildSignOff(id, changes) {
    const { screening } = await getReading(admin, id, DOCUMENTS);
    return {
      applicantId: id,
      resultId: screening.resultId,
      gate: screening.gate,
      choice: "decline",
      reason: "Signed words",
      verdicts: {},
      escalate: false,
      ...changes,
    };
  }
  const sign = async (actor, id, changes) => submitSignOff(actor, await buildSignOff(id, changes));
  const listDecisions = (applicantId) => db.decision.findMany({ where: { applicantId } });
  return { ...team, recruiter, senior, peer, roleId, approve, run, getCase, buildSignOff, sign, listDecisions };
}

/** Like `createScreeningFixture`, with the rubric approved and both applicants screened. */
export async function createScreenedFixture(model, options) {
  const team = await createScreeningFixture(model, options);
  await team.approve();
  await team.run();
  return team;
}
