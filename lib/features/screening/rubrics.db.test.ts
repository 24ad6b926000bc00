import { afterAll, beforeEach, expect, test, vi } from "vitest";
import { getAppeal } from "#lib/features/appeals/get-appeal";
import { decideApplicants } from "#lib/features/decisions/decide";
import { setOptOut } from "#lib/features/opt-out/opt-out";
import { saveTalent } from "#lib/features/talent/edit-talent";
import { listTalentVersions } from "#lib/features/talent/versions";
import { createActor } from "#testing/review-fixture";
import {
  createScreenedFixture,
  createScreeningFixture,
  getOutcomeCode,
  startScreeningModel,
} from "#testing/screening-fixture";
import { startScriptedModel } from "#testing/scripted-model";
import { getRoleScreening, setScreeningSettings, stopScreening } from "./role-screening.ts";
import { approveRubric, draftFromPosting } from "./rubrics.ts";

const model = await startScreeningModel();
afterAll(() => model.close());
beforeEach(() => vi.unstubAllEnvs());

test("screening requires approved criteria, and a criterion about a protected trait is rejected", async () => {
  const { recruiter, evaluators, roleId, ids, run, approve, getCase, select } = await createScreeningFixture(model);
  expect((await getRoleScreening(recruiter, roleId)).versions).toMatchObject([
    { origin: "model", criteria: { length: 3 }, refused: [{ topic: "age" }] },
  ]);
  expect(await getOutcomeCode(run())).toBe("notFound");
  await run({});
  expect(await getCase(recruiter, ids[0])).toBeUndefined();
  expect(
    await getOutcomeCode(approve((criteria) => [...criteria, { text: "미혼 우대", required: false, cites: [] }])),
  ).toBe("prohibitedQuestion");
  const outsider = await createActor("recruiter", ["Z"]);
  for (const [actor, code] of [
    [evaluators[0], "forbidden"],
    [outsider, "notFound"],
  ])
    for (const operation of [
      getRoleScreening,
      stopScreening,
      (caller) => draftFromPosting(caller, { roleId, text: "x" }),
      (caller) => approveRubric(caller, { roleId }),
    ])
      expect(await getOutcomeCode(operation(actor, roleId))).toBe(code);
  expect(await getOutcomeCode(setScreeningSettings(recruiter, { roleId, suggests: true, seniorIds: [] }))).toBe(
    "forbidden",
  );

  await approve();
  expect(
    await getOutcomeCode(
      decideApplicants(recruiter, { selection: select(), expected: 2, choice: "hold", reason: "R" }),
    ),
  ).toBe("atAGate");
  model.calls.length = 0;
  await run();
  expect([...new Set(model.calls.map(({ stage }) => stage))].sort()).toEqual([
    "brief",
    "challenge",
    "contradictions",
    "criteria",
    "verify",
  ]);
  expect(await getRoleScreening(recruiter, roleId)).toMatchObject({
    unscreenedCount: 0,
    cases: { signOff: 2 },
    versions: { length: 2 },
  });
});

test("new criteria require a new run before sign-off, and do not change a signed case", async () => {
  const {
    admin,
    recruiter,
    senior,
    cycleId,
    ids: [unescalated, escalated],
    sign,
    approve,
    run,
    getCase,
  } = await createScreenedFixture(model);
  await sign(recruiter, escalated);
  await approve((criteria) => criteria.slice(1));
  expect(await getOutcomeCode(sign(recruiter, unescalated))).toBe("screenAgain");
  const [{ content }] = await listTalentVersions(cycleId);
  await saveTalent(admin, { cycleId, baseVersion: 1, content: { ...content, summaryLength: { ko: 400, en: 400 } } });
  await run({});
  expect([
    (await getCase(senior, unescalated)).findings.length,
    (await getCase(senior, escalated)).findings.length,
  ]).toEqual([2, 3]);
  await sign(senior, escalated);
  await setOptOut(admin, { cycleId, codes: ["T-2"], optedOut: true });
  expect((await getAppeal(admin, escalated, "en")).screening).toMatchObject({
    findings: { length: 3 },
    signOffs: { length: 2 },
  });
});

test("an applicant who was decided while opted out is not queued repeatedly after opting in", async () => {
  const { admin, recruiter, cycleId, ids, approve, run, select } = await createScreeningFixture(model);
  await setOptOut(admin, { cycleId, codes: ["T-1"], optedOut: true });
  await approve();
  await decideApplicants(recruiter, { selection: select([ids[0]]), expected: 1, choice: "hold", reason: "R" });
  await setOptOut(admin, { cycleId, codes: ["T-1"], optedOut: false });
  await run();
  expect(await getOutcomeCode(run())).toBe("nothingToRun");
});

test("an unusable draft falls back to the lines under the posting's headings", async () => {
  using server = await startScriptedModel(({ stage }, reply) => {
    if (stage === "rubric") reply.criteria = [];
  });
  const { recruiter, roleId } = await createScreeningFixture(server);
  expect((await getRoleScreening(recruiter, roleId)).versions).toMatchObject([
    { origin: "extract", criteria: { length: 3 } },
  ]);
});
