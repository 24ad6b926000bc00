import { expect, test } from "vitest";
import { EMPTY_CARD } from "#lib/core/applicants/scorecard";
import { getQueues } from "#lib/features/assignments/get-queues";
import { recordConflictOfInterest } from "#lib/features/assignments/record-conflict";
import { decideApplicants } from "#lib/features/decisions/decide";
import { exportRows } from "#lib/features/exports/export-rows";
import { addToCycle } from "#lib/features/imports/store-cycle";
import { db } from "#lib/platform/db/client";
import { ENGLISH } from "#testing/applicants";
import { attachFiles } from "#testing/cvs";
import {
  createReviewFixture,
  createScorecard,
  DOCUMENTS,
  FIRST_SAVE,
  getViewedVersions,
  submitScorecard,
} from "#testing/review-fixture";
import { getReading } from "./get-reading.ts";
import { listApplicants } from "./list-applicants.ts";
import { saveScorecard } from "./save-scorecard.ts";

const APPLICATION = { ...ENGLISH, company: "A" };
const REPLACED = { ...APPLICATION, answers: [{ ...ENGLISH.answers[0], text: "I wrote something else entirely." }] };

async function createAssignedFixture() {
  const fixture = await createReviewFixture([APPLICATION]);
  const [[id], [evaluator]] = [fixture.ids, fixture.evaluators];
  await fixture.assignReviewers([evaluator]);
  return {
    ...fixture,
    id,
    evaluator,
    listRatings: async () =>
      (await db.scorecardSubmission.findMany({ where: { applicantId: id }, orderBy: { version: "asc" } })).map(
        ({ overall }) => overall,
      ),
    getRow: async () => (await listApplicants(fixture.admin, fixture.cycleId, DOCUMENTS)).rows[0],
    exportText: async (table, actor = fixture.admin) =>
      (await Array.fromAsync(await exportRows(actor, fixture.cycleId, table, "en"))).join("\n"),
  };
}

test("each amendment is a new submission with its own audit event, and a repeated submission adds none", async () => {
  const { id, evaluator, listRatings } = await createAssignedFixture();
  for (const rating of [1, 4, 4, 1]) await submitScorecard(evaluator, id, createScorecard(rating));
  expect(await listRatings()).toEqual([1, 4, 1]);
  const events = await db.auditEvent.findMany({
    where: { applicantId: id, subject: "scorecard" },
    orderBy: { id: "asc" },
  });
  expect(events.map(({ detail }) => detail.amended)).toEqual([false, true, true]);
  await expect(db.scorecardSubmission.updateMany({ data: { overall: 2 } })).rejects.toThrow("append-only");
});

test("an amendment stays a private draft until it is submitted", async () => {
  const { id, evaluator, getRow } = await createAssignedFixture();
  await submitScorecard(evaluator, id, createScorecard(1));
  await saveScorecard(evaluator, id, { ...FIRST_SAVE, card: createScorecard(4) });
  expect((await getRow()).readers).toMatchObject([{ overall: 1, state: "submitted" }]);
  expect((await getReading(evaluator, id, DOCUMENTS)).own).toMatchObject({
    card: createScorecard(4),
    submittedCard: createScorecard(1),
  });
});

test("a conflict of interest retracts a rating and keeps it on record", async () => {
  const { id, evaluator, getRow, listRatings } = await createAssignedFixture();
  await submitScorecard(evaluator, id, createScorecard(4));
  await recordConflictOfInterest(evaluator, { applicantId: id, ...DOCUMENTS, reason: "A friend" });
  expect([(await getRow()).readers[0].overall, await listRatings()]).toEqual([null, [4]]);
});

test("a rating of a replaced essay is marked, and returns to its reviewer until they submit again", async () => {
  const { admin, cycleId, id, evaluator, select, getRow, exportText, listRatings } = await createAssignedFixture();
  await submitScorecard(evaluator, id, createScorecard(1));
  await addToCycle(cycleId, [REPLACED], "replace");
  expect((await getRow()).readers).toMatchObject([{ outdatedBy: "text" }]);
  expect(await exportText("ratings")).toContain("Rated an earlier essay");
  expect(await getQueues(evaluator)).toMatchObject([{ submitted: 0, outdated: 1, entries: [{ state: "outdated" }] }]);
  const countMatches = async (reading) => (await listApplicants(admin, cycleId, { reading })).total;
  expect([await countMatches("against"), await countMatches("outdated")]).toEqual([0, 1]);
  const decline = { selection: select(), expected: 1, choice: "decline", reason: "No", override: false };
  await expect(decideApplicants(admin, decline)).rejects.toMatchObject({ code: "declinedUnread" });

  await submitScorecard(evaluator, id, createScorecard(1));
  expect([await countMatches("against"), await countMatches("outdated")]).toEqual([1, 0]);
  expect(await listRatings()).toEqual([1, 1]);
});

test("a submission or a decision against text that was just replaced is refused", async () => {
  const { admin, cycleId, id, evaluator, select, listRatings } = await createAssignedFixture();
  const submit = await getViewedVersions(id);
  await addToCycle(cycleId, [REPLACED], "replace");
  const expected = { code: "applicationReplaced" };
  const save = { ...FIRST_SAVE, card: createScorecard(3), submit };
  await expect(saveScorecard(evaluator, id, save)).rejects.toMatchObject(expected);
  const hold = { selection: select(), expected: 1, choice: "hold", reason: "Why", revisionId: submit.revisionId };
  await expect(decideApplicants(admin, hold)).rejects.toMatchObject(expected);
  expect(await listRatings()).toEqual([]);
});

test("a decision is marked after a change of role until it is made again, but not after a change of name", async () => {
  const { admin, cycleId, id, select, getRow, exportText } = await createAssignedFixture();
  const advance = { selection: select(), expected: 1, choice: "advance", reason: "Why" };
  await decideApplicants(admin, advance);
  await addToCycle(cycleId, [{ ...APPLICATION, name: "New Name" }], "replace", { replacesWhole: true });
  expect(await getRow()).toMatchObject({ name: "New Name", outdatedBy: null });
  await addToCycle(cycleId, [{ ...APPLICATION, role: "Finance" }], "replace", { replacesWhole: true });
  expect((await getReading(admin, id, DOCUMENTS)).decisions).toMatchObject([{ outdatedBy: "role" }]);
  expect(await exportText("decisions")).toContain("Made for another role");
  await decideApplicants(admin, advance);
  expect((await getRow()).outdatedBy).toBeNull();
});

test("a first CV leaves a rating current, and a replaced CV does not", async () => {
  const { admin, cycleId, id, evaluator, getRow } = await createAssignedFixture();
  await submitScorecard(evaluator, id, createScorecard(3));
  await attachFiles(admin, { cycleId }, { "T-1.txt": "Skills\nSQL" });
  expect((await getRow()).readers[0].outdatedBy).toBeNull();
  await attachFiles(admin, { cycleId }, { "T-1.txt": "Skills\nRust" });
  expect((await getRow()).readers[0].outdatedBy).toBe("text");
});

test("an unassigned recruiter's draft hides nothing, and an export names the ratings that it withholds", async () => {
  const { cycleId, recruiter, id, evaluator, assignReviewers, select, exportText } = await createAssignedFixture();
  await submitScorecard(evaluator, id, createScorecard(4));
  await saveScorecard(recruiter, id, { ...FIRST_SAVE, card: createScorecard(2) });
  expect((await getReading(recruiter, id, DOCUMENTS)).others.hidden).toBe(false);
  expect(await exportText("ratings", recruiter)).toContain("Strong yes");
  await saveScorecard(recruiter, id, { ...FIRST_SAVE, card: EMPTY_CARD });

  await assignReviewers([recruiter], select(), 2);
  expect(await exportText("ratings", recruiter)).toContain(`${evaluator.name},Hidden until you submit`);
  expect((await listApplicants(recruiter, cycleId, { reading: "for" })).total).toBe(0);
});
