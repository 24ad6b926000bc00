import { afterAll, beforeEach, expect, test, vi } from "vitest";
import { getAppeal } from "#lib/features/appeals/get-appeal";
import { getCalls } from "#lib/features/appeals/get-calls";
import { decideApplicants } from "#lib/features/decisions/decide";
import { getImpact } from "#lib/features/impact/get-impact";
import { storeCycle } from "#lib/features/imports/store-cycle";
import { getReading } from "#lib/features/review/get-reading";
import { db } from "#lib/platform/db/client";
import { createActor, DOCUMENTS } from "#testing/review-fixture";
import { createScreenedFixture, getOutcomeCode, startScreeningModel } from "#testing/screening-fixture";
import { resumeApprovalGraph } from "./approval-graph.ts";
import { recordPreDecision, submitSignOff } from "./cases.ts";
import { stopScreening } from "./role-screening.ts";

const model = await startScreeningModel();
afterAll(() => model.close());
beforeEach(() => vi.unstubAllEnvs());

test("only one of two concurrent sign-offs succeeds, and direct decisions are rejected until then", async () => {
  const {
    recruiter,
    peer,
    evaluators,
    ids: [id],
    assignReviewers,
    select,
    buildSignOff,
    listDecisions,
    getCase,
  } = await createScreenedFixture(model);
  await assignReviewers([evaluators[0]]);
  const input = await buildSignOff(id);
  expect([await getCase(evaluators[0], id), await getOutcomeCode(submitSignOff(evaluators[0], input))]).toEqual([
    undefined,
    "forbidden",
  ]);
  const decideHold = () =>
    getOutcomeCode(decideApplicants(recruiter, { selection: select([id]), expected: 1, choice: "hold", reason: "R" }));
  expect(await decideHold()).toBe("atAGate");
  expect(
    (await Promise.all([recruiter, peer].map((actor) => getOutcomeCode(submitSignOff(actor, input))))).sort(),
  ).toEqual(["changedMeanwhile", "done"]);
  expect(await listDecisions(id)).toMatchObject([{ choice: "decline", reason: "Signed words", override: false }]);
  expect(await decideHold()).toBe("done");
});

test("an escalated case is decided by a second, senior reviewer", async () => {
  const {
    admin,
    recruiter,
    senior,
    peer,
    roleId,
    ids: [unescalated, id],
    sign,
    listDecisions,
    getCase,
  } = await createScreenedFixture(model);
  await sign(admin, id, { choice: "advance" });
  expect(await listDecisions(id)).toEqual([]);
  expect(await getCase(senior, id)).toMatchObject({
    gate: "escalation",
    refusal: undefined,
    signOffs: [{ escalations: ["contradiction"] }],
  });
  for (const actor of [admin, peer]) expect(await getOutcomeCode(sign(actor, id))).toBe("seniorNeeded");
  expect(await getOutcomeCode(stopScreening(recruiter, roleId))).toBe("forbidden");
  await sign(senior, id);
  expect(await listDecisions(id)).toMatchObject([{ choice: "decline", authorId: senior.id }]);

  const [{ criterion }] = (await getCase(recruiter, unescalated)).findings;
  await sign(recruiter, unescalated, { verdicts: { [criterion]: "unclear" } });
  expect((await getCase(recruiter, unescalated)).gate).toBe("escalation");
});

test("a sign-off that exists only in the checkpoint after a crash is recorded once, under its author", async () => {
  const {
    recruiter,
    peer,
    ids: [id],
    buildSignOff,
    listDecisions,
  } = await createScreenedFixture(model);
  const input = await buildSignOff(id);
  await resumeApprovalGraph(id, {
    ...input,
    choice: "advance",
    reviewerId: recruiter.id,
    reviewer: "R",
    at: new Date().toISOString(),
    escalations: [],
  });
  for (const _try of [1, 2]) expect(await getOutcomeCode(submitSignOff(peer, input))).toBe("changedMeanwhile");
  expect(await listDecisions(id)).toMatchObject([{ choice: "advance", authorId: recruiter.id }]);
});

test("the suggestion is hidden until the reviewer records a pre-decision, and overruling it is counted", async () => {
  const {
    admin,
    recruiter,
    peer,
    cycleId,
    ids: [id],
    sign,
    getCase,
  } = await createScreenedFixture(model, { suggests: true });
  const getSuggestionVisibility = async (actor) => {
    const replies = await Promise.all([
      getReading(actor, id, DOCUMENTS),
      getCalls(actor, id, "en"),
      getAppeal(actor, id, "en"),
    ]);
    return replies.map((each) => /"(?:suggestion|step)\\?":\\?"advance/.test(JSON.stringify(each)));
  };
  expect(await getSuggestionVisibility(recruiter)).toEqual([false, false, false]);
  expect(await getOutcomeCode(sign(recruiter, id))).toBe("viewFirst");
  for (const choice of ["hold", "advance"]) await recordPreDecision(recruiter, { applicantId: id, choice });
  expect((await getCase(recruiter, id)).ownView).toBe("hold");
  expect([await getSuggestionVisibility(recruiter), await getSuggestionVisibility(peer)]).toEqual([
    [true, true, true],
    [false, false, false],
  ]);
  await sign(recruiter, id);
  expect((await getImpact(admin, cycleId, DOCUMENTS)).suggestions).toMatchObject({ total: 1, overruled: 1 });
});

test("suggestions are counted by cohort, unless subtraction would isolate a few overruled applicants", async () => {
  const applicants = Array.from({ length: 40 }, (_, index) => ({
    id: `S${index}`,
    name: "",
    role: "R",
    answers: [{ question: "Q", text: "I packed." }],
  }));
  const [cycleId, admin] = [await storeCycle({ name: "Many", sample: false }, applicants), await createActor("admin")];
  const rows = await db.applicant.findMany({ where: { cycleId }, orderBy: { position: "asc" } });
  for (const [index, { id }] of rows.entries()) {
    const choice = index % 20 < (index < 20 ? 15 : 5) ? "advance" : "decline";
    const [screeningCase, cohorts] = [
      { create: { gate: "closed", suggestion: choice, choice } },
      { create: { attribute: "Sex", value: index < 20 ? "M" : "F" } },
    ];
    const entries = { updateMany: { where: {}, data: { choice } } };
    await db.applicant.update({ where: { id }, data: { entries, screeningCase, cohorts } });
  }
  const before = await getImpact(admin, cycleId, DOCUMENTS);
  expect(before.suggestions).toEqual({ total: 40, overruled: 0, pendingCount: 0, attributes: before.attributes });
  expect(JSON.stringify(before.attributes)).toContain('"selected":15');
  await db.screeningCase.update({ where: { applicantId: rows[0].id }, data: { suggestion: "decline" } });
  const readSuggestions = async () => (await getImpact(admin, cycleId, DOCUMENTS)).suggestions;
  expect(await readSuggestions()).toEqual({ ...before.suggestions, overruled: 1, pendingCount: 1 });
  await db.impactSnapshot.deleteMany({ where: { cycleId } });
  await db.impactRecord.deleteMany({ where: { applicant: { cycleId } } });
  expect(await readSuggestions()).toEqual({
    total: 40,
    overruled: 1,
    pendingCount: 0,
    withheld: true,
    attributes: [],
  });
});
