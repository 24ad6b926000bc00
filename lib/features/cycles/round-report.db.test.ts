import { expect, test } from "vitest";
import { syncCycleEntries } from "#lib/core/rounds/sync-entries";
import { assignReaders } from "#lib/features/assignments/assign";
import { recordConflictOfInterest } from "#lib/features/assignments/record-conflict";
import { decideApplicants } from "#lib/features/decisions/decide";
import { listApplicants } from "#lib/features/review/list-applicants";
import { db } from "#lib/platform/db/client";
import { ENGLISH } from "#testing/applicants";
import { createReviewFixture, createScorecard, DOCUMENTS, submitScorecard } from "#testing/review-fixture";
import { getRoundReport } from "./round-report.ts";

const createApplications = (count) =>
  Array.from({ length: count }, (_, index) => ({ ...ENGLISH, id: String(index), company: "AB"[index % 2] }));

async function getReaderCounts(actor, cycleId, people, round = "documents") {
  const { readers } = await getRoundReport(actor, cycleId, round);
  return people
    .map((person) => readers.find(({ id }) => id === person.id))
    .map((row) => row && [row.assigned, row.submitted, row.conflicts, row.shared, row.leniency]);
}

test("counters and filters reflect ratings, amendments, conflicts and reassignments", async () => {
  const { admin, recruiter, cycleId, evaluators, ids, assignReviewers, select } = await createReviewFixture(
    createApplications(3),
  );
  const [first, second, third] = evaluators;
  const listCodesByStatus = async () => {
    const codesByStatus = {};
    for (const reading of ["unassigned", "pending", "for", "against", "split", "conflict"]) {
      const { rows } = await listApplicants(admin, cycleId, { ...DOCUMENTS, reading });
      if (rows.length) codesByStatus[reading] = rows.map(({ code }) => code).join("");
    }
    return codesByStatus;
  };
  await assignReviewers([first, second], select(ids.slice(0, 2)));
  await submitScorecard(first, ids[0], createScorecard(4));
  await submitScorecard(second, ids[0], createScorecard(1));
  await submitScorecard(first, ids[1], createScorecard(2));
  expect(await listCodesByStatus()).toEqual({ unassigned: "2", pending: "1", split: "0" });
  expect(await getReaderCounts(admin, cycleId, evaluators)).toEqual([[2, 2, 0, 1, 3], [2, 1, 0, 1, -3], undefined]);

  await submitScorecard(second, ids[0], createScorecard(3));
  await assignReaders(admin, { selection: select(), readerIds: [third.id], plan: { from: second.id } });
  await recordConflictOfInterest(first, { applicantId: ids[1], ...DOCUMENTS, reason: "A relative" });
  expect(await listCodesByStatus()).toEqual({ unassigned: "2", pending: "1", for: "0", conflict: "1" });
  expect(await getReaderCounts(admin, cycleId, evaluators)).toEqual([
    [1, 1, 1, 1, 1],
    [1, 1, 0, 1, -1],
    [1, 0, 0, 0, null],
  ]);
  expect(await getReaderCounts(recruiter, cycleId, evaluators)).toEqual([[1, 1, 0, 1, 1], [1, 1, 0, 1, -1], undefined]);
});

test("counters are updated when an applicant leaves a round, changes role or is deleted", async () => {
  const { admin, recruiter, cycleId, evaluators, ids, assignReviewers, select } = await createReviewFixture(
    createApplications(2),
  );
  const readers = evaluators.slice(0, 1);
  const decideAll = (choice) =>
    decideApplicants(admin, { selection: select(), expected: 2, choice, reason: "Why", override: false });
  const getAssignedCount = async (actor) => (await getReaderCounts(actor, cycleId, readers, "interviews"))[0]?.[0];
  await decideAll("advance");
  await assignReviewers(readers, select(undefined, { round: "interviews" }));
  await decideAll("hold");
  expect(await getAssignedCount(admin)).toBeUndefined();
  await decideAll("advance");
  expect([await getAssignedCount(admin), await getAssignedCount(recruiter)]).toEqual([2, 1]);

  const { roleId } = await db.applicant.findUnique({ where: { id: ids[0] } });
  await db.applicant.update({ where: { id: ids[1] }, data: { roleId } });
  await db.$transaction((tx) => syncCycleEntries(tx, cycleId));
  expect(await getAssignedCount(recruiter)).toBe(2);
  await db.applicant.delete({ where: { id: ids[0] } });
  expect(await getAssignedCount(admin)).toBe(1);
  await db.cycle.delete({ where: { id: cycleId } });
  expect(await db.assignmentCounter.count({ where: { roleId } })).toBe(0);
});

test("concurrent ratings and assignments are each counted once", async () => {
  const { admin, cycleId, evaluators, ids, assignReviewers } = await createReviewFixture(createApplications(20));
  const [first, second] = evaluators;
  await assignReviewers([first, second]);
  await Promise.all([
    assignReviewers(evaluators),
    ...ids.flatMap((id) => [
      submitScorecard(first, id, createScorecard(4)),
      submitScorecard(second, id, createScorecard(2)),
    ]),
  ]);
  expect(await getReaderCounts(admin, cycleId, evaluators)).toEqual([
    [20, 20, 0, 20, 2],
    [20, 20, 0, 20, -2],
    [20, 0, 0, 0, null],
  ]);
  expect((await listApplicants(admin, cycleId, { ...DOCUMENTS, reading: "split" })).total).toBe(20);
});
