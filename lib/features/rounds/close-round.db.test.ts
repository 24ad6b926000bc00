import { expect, test } from "vitest";
import { markOutdated } from "#lib/core/rounds/sync-entries";
import { assignReaders } from "#lib/features/assignments/assign";
import { updatePerson } from "#lib/features/people/manage-people";
import { db } from "#lib/platform/db/client";
import { createScreeningCase } from "#testing/permission-fixture";
import { createActor, createScorecard, DOCUMENTS, submitScorecard } from "#testing/review-fixture";
import { addAssessmentRound, approveClosing, createRoundsFixture } from "#testing/rounds-fixture";
import { closeRound, previewClosing, reopenRound } from "./close-round.ts";
import { getRoundOverview } from "./get-round-overview.ts";
import { UNFINISHED_FILTERS } from "./unfinished.ts";

test("each count of unfinished work equals the list that it links to", async () => {
  const { admin, cycleId, ids, decide, listCodes } = await createRoundsFixture();
  const evaluators = [await createActor("evaluator"), await createActor("evaluator")];
  for (const [index, { id }] of evaluators.entries()) {
    const selection = { cycleId, ids: [ids[index]], filter: DOCUMENTS };
    await assignReaders(admin, { selection, readerIds: [id], plan: { readersEach: 1 } });
  }
  await submitScorecard(evaluators[0], ids[0], createScorecard(3));
  await updatePerson(admin, { id: evaluators[1].id, active: false });
  await decide("documents", [ids[0]], "hold");
  await decide("documents", [ids[2]], "waitlist");
  await db.$transaction((tx) => markOutdated(tx, cycleId, [ids[0]], "text"));

  const expectedCodes = {
    undecided: ["002", "004"],
    hold: ["001"],
    waitlist: ["003"],
    outdatedDecision: ["001"],
    pendingRating: ["001", "002"],
    outdatedRating: ["001"],
    orphanedRating: ["002"],
  };
  const counts = await previewClosing(admin, { cycleId, key: "documents" });
  expect(Object.keys(counts)).toEqual(Object.keys(expectedCodes));
  for (const [kind, codes] of Object.entries(expectedCodes))
    expect([counts[kind], await listCodes(UNFINISHED_FILTERS[kind])], kind).toEqual([codes.length, codes]);
});

test("an assessment round counts missing scores, and the first round open screening cases", async () => {
  const fixture = await createRoundsFixture();
  const ref = await addAssessmentRound(fixture, null);
  await fixture.importTable("ID,Score\n001,0");
  expect(await previewClosing(fixture.admin, ref)).toEqual({ undecided: 4, missingScore: 3 });

  const { applicantId } = await createScreeningCase();
  const { cycleId } = await db.applicant.findUnique({ where: { id: applicantId } });
  expect(await previewClosing(fixture.admin, { cycleId, key: "documents" })).toEqual({ undecided: 1, openSignOff: 1 });
});

test("a closing is refused if the counts changed after they were shown", async () => {
  const { admin, cycleId, ids, decide } = await createRoundsFixture();
  const ref = { cycleId, key: "documents" };
  const unfinished = await previewClosing(admin, ref);
  await decide("documents", [ids[0]], "hold");
  await expect(closeRound(admin, { ...ref, approver: "Dana", note: "", unfinished })).rejects.toMatchObject({
    code: "unfinishedChanged",
  });
});

test("a closing and a concurrent decision never both succeed", async () => {
  const { admin, cycleId, ids, decide } = await createRoundsFixture();
  const request = { cycleId, key: "documents", approver: "Dana", note: "", unfinished: { undecided: 4 } };
  const results = await Promise.allSettled([closeRound(admin, request), decide("documents", [ids[0]], "advance")]);
  expect(results.flatMap(({ reason }) => reason?.code ?? []).join()).toMatch(/^(?:roundClosed|unfinishedChanged)$/);
});

test("closing freezes the round until it is reopened, and both are in the history and the audit log", async () => {
  const { admin, cycleId, ids, decide, listAuditDetails } = await createRoundsFixture();
  const ref = { cycleId, key: "documents" };
  await expect(reopenRound(admin, { ...ref, reason: "Early" })).rejects.toMatchObject({ code: "roundAlreadyOpen" });
  await approveClosing(admin, ref);
  await expect(approveClosing(admin, ref)).rejects.toMatchObject({ code: "roundAlreadyClosed" });
  await expect(decide("documents", ids, "advance")).rejects.toMatchObject({ code: "roundClosed" });
  await reopenRound(admin, { ...ref, reason: "A late appeal" });
  await decide("documents", ids, "advance");

  const getHistory = async (actor) => (await getRoundOverview(actor, cycleId)).rounds[0].history;
  expect(await getHistory(admin)).toMatchObject([
    { state: "closed", author: admin.name, approver: "Dana Director", unfinished: { undecided: 4 } },
    { state: "open", author: admin.name, reason: "A late appeal" },
  ]);
  expect((await getHistory(await createActor("recruiter", ["A"])))[0].unfinished).toBeNull();
  const details = await listAuditDetails();
  expect(details).toMatchObject([{ change: "closed" }, { change: "reopened" }]);
  expect(JSON.stringify(details)).not.toMatch(/Dana|appeal/);
});
