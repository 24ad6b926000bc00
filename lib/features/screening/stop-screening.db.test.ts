import { afterAll, beforeEach, expect, test, vi } from "vitest";
import { replayResult } from "#lib/features/appeals/replay-result";
import { decideApplicants } from "#lib/features/decisions/decide";
import { addToCycle } from "#lib/features/imports/store-cycle";
import { listApplicants } from "#lib/features/review/list-applicants";
import { db } from "#lib/platform/db/client";
import { DOCUMENTS } from "#testing/review-fixture";
import { createApplicationWithSentence } from "#testing/screening";
import { createScreenedFixture, getOutcomeCode, startScreeningModel } from "#testing/screening-fixture";
import { submitSignOff } from "./cases.ts";
import { getRoleScreening, stopScreening } from "./role-screening.ts";

const model = await startScreeningModel();
afterAll(() => model.close());
beforeEach(() => vi.unstubAllEnvs());

const decideHold = ({ admin, select }, id) =>
  getOutcomeCode(decideApplicants(admin, { selection: select([id]), expected: 1, choice: "hold", reason: "R" }));

test.each([
  ["signOff", 0, { signOff: 0, escalation: 1, closed: 0 }],
  ["escalation", 1, { signOff: 1, escalation: 0, closed: 0 }],
])("a case at %s that is decided while screening is off does not reopen", async (gate, index, expectedCases) => {
  const team = await createScreenedFixture(model);
  const { admin, recruiter, senior, cycleId, roleId, ids } = team;
  await team.sign(recruiter, ids[1]);
  expect(await getRoleScreening(admin, roleId)).toMatchObject({
    awaitingApprovalCount: 2,
    cases: { signOff: 1, escalation: 1 },
  });
  const staleSignOff = await team.buildSignOff(ids[index]);
  await stopScreening(admin, roleId);
  expect(await decideHold(team, ids[index])).toBe("done");
  await team.approve();

  expect(await getRoleScreening(admin, roleId)).toMatchObject({
    awaitingApprovalCount: 1,
    unscreenedCount: 0,
    cases: expectedCases,
  });
  expect((await listApplicants(admin, cycleId, { ...DOCUMENTS, gate })).total).toBe(0);
  expect(await getOutcomeCode(submitSignOff(senior, staleSignOff))).toBe("changedMeanwhile");
  expect([await decideHold(team, ids[index]), await decideHold(team, ids[1 - index])]).toEqual(["done", "atAGate"]);
});

test("approving the last approved criteria reactivates their version, and the open cases can be signed", async () => {
  const { admin, recruiter, roleId, ids, approve, sign } = await createScreenedFixture(model);
  await stopScreening(admin, roleId);
  await approve();
  expect(await getRoleScreening(admin, roleId)).toMatchObject({
    unscreenedCount: 0,
    versions: [{ version: 2, isActive: true }, { version: 1 }],
  });
  expect(await getOutcomeCode(sign(recruiter, ids[0]))).toBe("done");
  await approve(([first, ...others]) => [{ ...first, required: !first.required }, ...others]);
  expect(await getRoleScreening(admin, roleId)).toMatchObject({ unscreenedCount: 1, versions: { length: 3 } });
});

test("without a model, open cases are screened under new criteria and keep the model's other findings", async () => {
  const { recruiter, roleId, ids, approve, run, sign, listDecisions } = await createScreenedFixture(model);
  const findLatestResult = () => db.result.findFirst({ where: { applicantId: ids[0] }, orderBy: { version: "desc" } });
  const { screening: _screening, ...modelFindings } = (await findLatestResult()).analysis;
  vi.stubEnv("LLM_BASE_URL", "");
  await approve((criteria) => criteria.slice(1));
  expect((await getRoleScreening(recruiter, roleId)).unscreenedCount).toBe(2);
  await run();

  const { id, analysis } = await findLatestResult();
  expect(analysis).toMatchObject({ ...modelFindings, screening: { brief: { fallbackReason: "no-model" } } });
  expect((await replayResult(id)).differences).toEqual([]);
  await sign(recruiter, ids[0]);
  expect(await listDecisions(ids[0])).toHaveLength(1);
});

test("a sign-off names its role after the applicant moves to another", async () => {
  const { admin, cycleId, ids, sign, run, getCase } = await createScreenedFixture(model);
  await sign(admin, ids[0]);
  expect((await getCase(admin, ids[0])).previousRole).toBeUndefined();
  const application = createApplicationWithSentence("T-1", "I hold a forklift licence from the quaxel yard.");
  await addToCycle(cycleId, [{ ...application, company: "A", role: "Accountant" }], "replace");
  await run({});
  expect(await getCase(admin, ids[0])).toMatchObject({ gate: "closed", previousRole: application.role });
});
