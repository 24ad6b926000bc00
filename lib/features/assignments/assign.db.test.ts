import { expect, test } from "vitest";
import { getRoundReport } from "#lib/features/cycles/round-report";
import { getReading } from "#lib/features/review/get-reading";
import { updateRound } from "#lib/features/rounds/update-round";
import { ENGLISH } from "#testing/applicants";
import { createReviewFixture, createScorecard, DOCUMENTS, submitScorecard } from "#testing/review-fixture";
import { assignReaders } from "./assign.ts";
import { getQueues } from "./get-queues.ts";
import { recordConflictOfInterest } from "./record-conflict.ts";

const SIX_APPLICANTS = Array.from({ length: 6 }, (_, index) => ({ ...ENGLISH, id: String(index) }));
const getQueuedIds = async (actor) => (await getQueues(actor))[0]?.entries.map(({ id }) => id) ?? [];

test("assignments are balanced, and repeating the request adds none", async () => {
  const { evaluators, assignReviewers, select } = await createReviewFixture(SIX_APPLICANTS);
  expect(await assignReviewers(evaluators, select(), 2)).toEqual({ assigned: 12, understaffedCount: 0, endedCount: 0 });
  expect(await assignReviewers(evaluators, select(), 2)).toEqual({ assigned: 0, understaffedCount: 0, endedCount: 0 });
  for (const evaluator of evaluators) expect(await getQueuedIds(evaluator)).toHaveLength(4);
});

test("reassignment moves only unsubmitted scorecards", async () => {
  const {
    admin,
    evaluators: [from, to],
    assignReviewers,
    select,
    ids,
  } = await createReviewFixture(SIX_APPLICANTS);
  await assignReviewers([from]);
  await submitScorecard(from, ids[0], createScorecard(3));
  await assignReaders(admin, { selection: select(), readerIds: [to.id], plan: { from: from.id } });
  expect([await getQueuedIds(from), await getQueuedIds(to)]).toEqual([[ids[0]], ids.slice(1)]);
});

test("a conflict of interest permanently removes the reader's access and rating", async () => {
  const {
    admin,
    evaluators: [conflicted, other],
    assignReviewers,
    ids: [id],
    select,
  } = await createReviewFixture();
  await assignReviewers([conflicted]);
  await submitScorecard(conflicted, id, createScorecard(4));
  await recordConflictOfInterest(conflicted, { applicantId: id, ...DOCUMENTS, reason: "My cousin" });
  await expect(getReading(conflicted, id, DOCUMENTS)).rejects.toMatchObject({ code: "notFound" });
  expect((await getReading(admin, id, DOCUMENTS)).others.cards).toMatchObject([
    { state: "conflict", conflict: "My cousin", card: undefined },
  ]);
  expect(await assignReviewers([conflicted, other], select([id]))).toEqual({
    assigned: 1,
    understaffedCount: 1,
    endedCount: 0,
  });
});

test("the round report shows each reader's leniency and whether they are behind schedule", async () => {
  const { admin, cycleId, evaluators, assignReviewers, ids } = await createReviewFixture(SIX_APPLICANTS);
  await assignReviewers(evaluators);
  for (const id of ids)
    await Promise.all([
      submitScorecard(evaluators[0], id, createScorecard(4)),
      submitScorecard(evaluators[1], id, createScorecard(2)),
    ]);
  const getReaderReports = async () => {
    const report = await getRoundReport(admin, cycleId, "documents");
    return evaluators.map(({ id }) => report.readers.find((reader) => reader.id === id));
  };
  await updateRound(admin, { cycleId, key: "documents", dueOn: "2999-01-01" });
  expect(await getReaderReports()).toMatchObject([
    { leniency: 2, shared: 6 },
    { leniency: -2 },
    { leniency: null, isBehind: false },
  ]);
  await updateRound(admin, { cycleId, key: "documents", dueOn: "2020-01-01" });
  expect((await getReaderReports()).map(({ isBehind }) => isBehind)).toEqual([false, false, true]);
});
