import { expect, test } from "vitest";
import { decideApplicants } from "#lib/features/decisions/decide";
import { setLegalHold } from "#lib/features/erasure/retention";
import { addToCycle, storeCycle } from "#lib/features/imports/store-cycle";
import { setOptOut } from "#lib/features/opt-out/opt-out";
import { addAnnotation } from "#lib/features/review/annotate";
import { setFlagVerdict } from "#lib/features/review/flags";
import { getReading } from "#lib/features/review/get-reading";
import { db } from "#lib/platform/db/client";
import { createTestModel } from "#testing/analyze";
import { ENGLISH, KOREAN } from "#testing/applicants";
import { attachFiles } from "#testing/cvs";
import {
  createActor,
  createReviewFixture,
  createScorecard,
  DOCUMENTS,
  runJobsInline,
  submitScorecard,
} from "#testing/review-fixture";
import { createScreenedFixture, startScreeningModel } from "#testing/screening-fixture";
import { startScriptedModel } from "#testing/scripted-model";
import { getAppeal } from "./get-appeal.ts";

const decideFirstApplicant = ({ admin, select, ids }, choice) =>
  decideApplicants(admin, { selection: select([ids[0]]), expected: 1, choice, reason: "Reason", override: true });
const listEventsAfterDecision = ({ history }) =>
  history.slice(history.findIndex(({ type }) => type === "decision") + 1);

test("a decision keeps the rating and findings that stood, and later ones follow it", async () => {
  const fixture = await createReviewFixture([ENGLISH]);
  const {
    admin,
    cycleId,
    ids: [id],
    evaluators: [evaluator],
  } = fixture;
  await fixture.assignReviewers([evaluator]);
  await getReading(evaluator, id, DOCUMENTS, { isPrefetch: true });
  await submitScorecard(evaluator, id, createScorecard(1));
  await decideFirstApplicant(fixture, "waitlist");
  await submitScorecard(evaluator, id, createScorecard(4));
  const { method: extractMethod } = await getAppeal(admin, id, "en");
  using server = await startScriptedModel();
  await runJobsInline(admin, cycleId, undefined, createTestModel(server.url));
  await getReading(admin, id, DOCUMENTS);

  const appeal = await getAppeal(admin, id, "en");
  expect(appeal).toMatchObject({
    decisions: [
      {
        choice: "hold",
        status: "waitlist",
        basis: { readingVersion: 1, wasReadingOpened: false, ratings: [{ overall: { rating: 1 } }] },
      },
    ],
    ratings: [{ amended: true, overall: { rating: 4 } }],
    readings: [
      { shown: false, firstOpenedAt: null },
      { shown: true, firstOpenedAt: expect.any(Date) },
    ],
    calls: { length: server.calls.length },
  });
  expect(listEventsAfterDecision(appeal)).toMatchObject([
    { type: "submission", submission: { version: 2, overall: { rating: 4 } }, at: appeal.ratings[0].amendedAt },
    { type: "reading", readingVersion: 2 },
    { type: "readingOpened", readingVersion: 2 },
  ]);
  expect(extractMethod.join()).toContain("No language model has read");
  expect(extractMethod.join()).not.toContain("model call");
  expect(appeal.method.join()).toContain("separate model call");
});

test("the name, flag verdicts and corrections outlive a replacement under a legal hold", async () => {
  const fixture = await createReviewFixture([ENGLISH, { ...ENGLISH, id: "T-9", name: "Omar Vane" }]);
  const {
    admin,
    cycleId,
    ids: [id],
  } = fixture;
  const { revisionId, resultId, flags } = await getReading(admin, id, DOCUMENTS);
  await addAnnotation(admin, { revisionId, resultId, kind: "correction", target: "summary:0", text: "Corrected." });
  await setFlagVerdict(admin, { id: flags[0].id, verdict: "confirmed" });
  await submitScorecard(admin, id, createScorecard(3));
  await setLegalHold(admin, { cycleId, legalHold: true });
  await addToCycle(cycleId, [{ ...KOREAN, id: "T-1" }], "replace", { replacesWhole: true });

  const appeal = await getAppeal(admin, id, "en");
  expect(appeal).toMatchObject({
    annotations: [{ text: "Corrected.", revisionVersion: 1 }],
    current: {
      revisionVersion: 2,
      readingVersion: null,
      corrections: [],
      ratings: [{ revisionVersion: 1, isOutdated: true }],
    },
  });
  expect(appeal.revisions[0].flags[0]).toMatchObject({
    kind: "shared-passage",
    verdict: "confirmed",
    judge: admin.name,
  });
  expect(appeal.history).toEqual(
    expect.arrayContaining([
      expect.objectContaining({ type: "identity", previousValue: ENGLISH.name, newValue: KOREAN.name }),
      expect.objectContaining({ type: "flagVerdict", flag: { kind: "shared-passage", answer: 0 } }),
      expect.objectContaining({ type: "revision", changes: ["answers", "role"] }),
    ]),
  );
  expect(JSON.stringify(appeal)).not.toMatch(/T-9|Omar/);
});

test("others' ratings are withheld everywhere from an actor who owes their own", async () => {
  const fixture = await createReviewFixture([{ ...ENGLISH, company: "A" }]);
  const {
    recruiter,
    ids: [id],
    evaluators: [evaluator],
  } = fixture;
  await fixture.assignReviewers([evaluator, recruiter]);
  await submitScorecard(evaluator, id, createScorecard(2, "Secret note"));
  await decideFirstApplicant(fixture, "hold");
  const withheld = await getAppeal(recruiter, id, "en");
  expect(withheld).toMatchObject({ ratingsWithheld: true, decisions: [{ basis: { ratingsWithheld: true } }] });
  expect(JSON.stringify(withheld)).not.toMatch(/Secret note|"rating"/);
  await submitScorecard(recruiter, id, createScorecard(3));
  expect((await getAppeal(recruiter, id, "en")).decisions[0].basis.ratings).toMatchObject([
    { overall: { note: "Secret note" } },
  ]);
});

test("a decision that an earlier round suspends or restores is listed as such", async () => {
  const {
    admin,
    ids: [id],
    select,
  } = await createReviewFixture([ENGLISH]);
  const decide = (round, choice) =>
    decideApplicants(admin, {
      selection: select([id], { round }),
      expected: 1,
      choice,
      reason: "Reason",
      changesLaterDecisions: true,
    });
  await decide("documents", "advance");
  await decide("interviews", "advance");
  expect((await getAppeal(admin, id, "en")).suspendedRounds).toEqual([]);
  await decide("documents", "hold");
  expect((await getAppeal(admin, id, "en")).suspendedRounds).toEqual(["interviews"]);
  await decide("documents", "waitlist");
  await decide("documents", "advance");
  const { decisions, suspendedRounds } = await getAppeal(admin, id, "en");
  expect(suspendedRounds).toEqual([]);
  expect(decisions.map(({ suspendedIndexes }) => suspendedIndexes)).toEqual([[], [], [1], [], []]);
  expect(decisions.map(({ restoredIndexes }) => restoredIndexes)).toEqual([[], [], [], [], [1]]);
});

test("an applicant who opted out before any analysis has no description of AI checks", async () => {
  const admin = await createActor("admin");
  const cycleId = await storeCycle({ name: "Test", sample: false }, [ENGLISH]);
  await setOptOut(admin, { cycleId, codes: ["T-1"], optedOut: true });
  expect(await getAppeal(admin, (await db.applicant.findFirst({ where: { cycleId } })).id, "en")).toMatchObject({
    method: ["No language model has read this application."],
    current: { optedOut: true, readingVersion: null },
    history: [{ type: "revision" }, { type: "optOut", optedOut: true, author: admin.name }],
  });
});

test("a signed case keeps its quotes after a CV is attached, and after the essay is replaced", async () => {
  using model = await startScreeningModel();
  const {
    admin,
    recruiter,
    cycleId,
    ids: [id],
    sign,
    getCase,
  } = await createScreenedFixture(model);
  await sign(recruiter, id);
  const signed = await getAppeal(admin, id, "en");
  const { findings } = signed.readings.at(-1).screening;
  expect(findings.flatMap(({ quotes }) => quotes).join()).toContain("forklift licence");

  await attachFiles(admin, { cycleId }, { "T-1.txt": "Terraform\nGo\nSQL" });
  expect((await getCase(admin, id)).findings).toEqual(signed.screening.findings);
  expect((await getAppeal(admin, id, "en")).screening).toEqual(signed.screening);
  await addToCycle(cycleId, [{ ...KOREAN, id: "T-1" }], "replace", { replacesWhole: true });
  await setOptOut(admin, { cycleId, codes: ["T-1"], optedOut: true });
  const { screening, readings } = await getAppeal(admin, id, "en");
  expect(screening.findings.flatMap(({ cites }) => cites)).toEqual([]);
  expect(readings[screening.readingVersion - 1].screening.findings).toEqual(findings);
});
