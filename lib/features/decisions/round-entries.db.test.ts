import * as fc from "fast-check";
import { expect, test } from "vitest";
import { countEntries } from "#lib/core/applicants/count-applicants";
import { buildRoundData, requireRound } from "#lib/core/rounds/round";
import { syncCycleEntries } from "#lib/core/rounds/sync-entries";
import { getRoundList } from "#lib/entrypoints/api/cycles";
import { assignReaders } from "#lib/features/assignments/assign";
import { getQueues } from "#lib/features/assignments/get-queues";
import { recordConflictOfInterest } from "#lib/features/assignments/record-conflict";
import { getRoundReport } from "#lib/features/cycles/round-report";
import { exportRows } from "#lib/features/exports/export-rows";
import { listDecisions } from "#lib/features/exports/list-decisions";
import { addToCycle } from "#lib/features/imports/store-cycle";
import { getKits, listInterviewDays } from "#lib/features/kits/get-kit";
import { saveKit } from "#lib/features/kits/save-kit";
import { updatePerson } from "#lib/features/people/manage-people";
import { getReading } from "#lib/features/review/get-reading";
import { listApplicants } from "#lib/features/review/list-applicants";
import { db } from "#lib/platform/db/client";
import { DecisionChoice } from "#lib/platform/db/generated/enums";
import { UserError } from "#lib/platform/errors/user-error";
import { ENGLISH } from "#testing/applicants";
import { createReviewFixture, createScorecard, submitScorecard } from "#testing/review-fixture";
import { decideApplicants } from "./decide.ts";

async function createFixture() {
  const fixture = await createReviewFixture();
  const { admin, cycleId, ids, select } = fixture;
  const decide = (round, choice, options = {}, id = ids[0]) =>
    decideApplicants(admin, {
      selection: select([id], { round }),
      ...{ expected: 1, choice, reason: "Why", override: true, ...options },
    });
  const countMatches = async (filter) => (await listApplicants(admin, cycleId, filter)).total;
  const closeRound = (key) => db.round.updateMany({ where: { cycleId, key }, data: { state: "closed" } });
  return { ...fixture, id: ids[0], decide, countMatches, closeRound };
}

test("a later decision stays in the export when an earlier round holds the applicant, and returns only if confirmed", async () => {
  const { admin, cycleId, id, decide, countMatches } = await createFixture();
  await decide("documents", "advance");
  await decide("interviews", "advance");
  for (const choice of ["hold", "advance"]) {
    await expect(decide("documents", choice)).rejects.toMatchObject({ code: "laterDecisions" });
    await decide("documents", choice, { changesLaterDecisions: true });
    const isSuspended = choice === "hold";
    const rows = await Array.fromAsync(await exportRows(admin, cycleId, "decisions", "en"));
    const row = rows.find((cells) => cells.includes("Interviews")).join();
    expect([row.includes("Advance"), row.includes("Suspended")]).toEqual([true, isSuspended]);
    expect((await getReading(admin, id, {})).decisions).toContainEqual(
      expect.objectContaining({ round: expect.objectContaining({ key: "interviews" }), isSuspended }),
    );
    expect(await countMatches({ round: "interviews" })).toBe(isSuspended ? 0 : 1);
  }
});

test("`Declined unread` ends with a change of mind", async () => {
  const { admin, cycleId, decide, countMatches } = await createFixture();
  await decide("documents", "decline");
  await decide("documents", "advance");
  const { overrideCount } = await getRoundReport(admin, cycleId, "documents");
  expect([overrideCount, await countMatches({ decision: "override" })]).toEqual([0, 0]);
});

test.each(["decline", "withdrawn", "noShow"])(
  "after %s an applicant leaves queues, kits and staffing",
  async (choice) => {
    const { admin, cycleId, id, evaluators, decide, assignReviewers, select } = await createFixture();
    const [first, second] = evaluators;
    const selection = select(undefined, { round: "interviews" });
    await decide("documents", "advance");
    await assignReviewers([first], select([id]));
    await assignReviewers([first], selection);
    await saveKit(admin, { applicantId: id, baseVersion: 0, day: "2030-03-02", questions: [] });
    const getDayKits = () => getKits(admin, { cycleId, day: "2030-03-02" });
    expect(await getDayKits()).toHaveLength(1);

    await decide("interviews", choice);
    const days = await listInterviewDays(admin, await requireRound(cycleId, "interviews"));
    expect([await getQueues(first), await getDayKits(), days]).toEqual([[], [], []]);
    expect(await assignReviewers([second], selection, 2)).toMatchObject({ assigned: 0, endedCount: 1 });
    const reassignment = { selection, readerIds: [second.id], plan: { from: first.id } };
    expect(await assignReaders(admin, reassignment)).toMatchObject({ assigned: 0 });

    await decide("interviews", "waitlist");
    expect(await getQueues(first)).toHaveLength(2);
    expect((await listDecisions(admin, cycleId, { limit: 9 })).decisions.slice(1)).toMatchObject([
      { round: "interviews", choice: "decline", status: choice },
      { round: "interviews", choice: "hold", status: "waitlist" },
    ]);
  },
);

test("a deactivated reviewer does not count as assigned, and their missing rating is not a no", async () => {
  const { admin, cycleId, id, evaluators, assignReviewers, select, countMatches } = await createFixture();
  const [first, second, third] = evaluators;
  await assignReviewers([first, second]);
  await submitScorecard(first, id, createScorecard(1));
  for (const { id } of [first, second]) await updatePerson(admin, { id, active: false });
  expect([await countMatches({ reading: "unassigned" }), await countMatches({ reading: "against" })]).toEqual([1, 0]);
  expect((await getRoundReport(admin, cycleId, "documents")).readers).toContainEqual(
    expect.objectContaining({ id: second.id, orphaned: 2 }),
  );
  expect(await assignReviewers([third], select([id]), 2)).toMatchObject({ assigned: 1 });
  await submitScorecard(third, id, createScorecard(2));
  expect(await countMatches({ reading: "against" })).toBe(1);
});

test("a closed round refuses ratings, assignments and decisions, and keeps its applicants", async () => {
  const { admin, cycleId, id, ids, evaluators, decide, assignReviewers, select, closeRound } = await createFixture();
  const [evaluator] = evaluators;
  const selection = select([id], { round: "interviews" });
  await decide("documents", "advance");
  await assignReviewers([evaluator], selection);
  await closeRound("interviews");
  for (const operation of [
    () => submitScorecard(evaluator, id, createScorecard(3), "interviews"),
    () => recordConflictOfInterest(evaluator, { applicantId: id, round: "interviews", reason: "A friend" }),
    () => assignReviewers(evaluators, selection),
    () => decide("interviews", "hold"),
  ])
    await expect(operation()).rejects.toMatchObject({ code: "roundClosed" });
  await expect(decide("documents", "hold")).rejects.toMatchObject({ code: "laterRoundClosed" });
  await expect(decide("documents", "advance", {}, ids[1])).rejects.toMatchObject({ code: "laterRoundClosed" });
  expect(await getQueues(evaluator)).toEqual([]);
  expect(await getRoundList(admin, cycleId)).toEqual({
    rounds: [
      { key: "documents", name: "Documents", kind: "review", state: "open" },
      { key: "interviews", name: "Interviews", kind: "interview", state: "closed" },
    ],
  });
});

test("each round has its own blind setting and kit", async () => {
  const { admin, cycleId, id, evaluators, decide, assignReviewers, select } = await createFixture();
  const [reader, interviewer] = evaluators;
  const final = { key: "final", name: { ko: "임원", en: "Final" }, kind: "interview", position: 3, blind: false };
  await db.round.create({ data: { cycleId, ...buildRoundData(final) } });
  for (const round of ["documents", "interviews"]) await decide(round, "advance");
  await assignReviewers([reader], select([id]));
  await assignReviewers([interviewer], select([id], { round: "final" }));
  expect([(await getReading(reader, id, {})).name, (await getReading(interviewer, id, {})).name]).toEqual([
    "",
    ENGLISH.name,
  ]);
  await expect(getReading(reader, id, { round: "final" })).rejects.toMatchObject({ code: "notFound" });

  await saveKit(admin, { applicantId: id, round: "final", baseVersion: 0, day: "2030-03-02", questions: [] });
  const getDays = async (actor, round) => (await getKits(actor, { ids: [id], round })).map(({ day }) => day);
  expect([await getDays(admin, "interviews"), await getDays(interviewer, "final")]).toEqual([[null], ["2030-03-02"]]);
  expect([await getDays(interviewer, "interviews"), await getDays(reader, "final")]).toEqual([[], []]);
});

test("derived columns and counters stay exact under concurrent operations", { timeout: 120_000 }, async () => {
  const { admin, cycleId, ids, evaluators, decide, assignReviewers, select } = await createFixture();
  const operationArbitrary = fc.record({
    name: fc.constantFrom("assign", "rate", "rate", "decide", "decide", "replace", "setActive"),
    round: fc.constantFrom("documents", "interviews"),
    id: fc.constantFrom(...ids),
    reviewer: fc.constantFrom(...evaluators),
    rating: fc.integer({ min: 1, max: 4 }),
    choice: fc.constantFrom("advance", "advance", ...Object.values(DecisionChoice)),
  });
  const operations = {
    assign: ({ reviewer, round }) => assignReviewers([reviewer], select(undefined, { round }), 3),
    rate: ({ reviewer, id, rating, round }) => submitScorecard(reviewer, id, createScorecard(rating), round),
    decide: ({ round, choice, id }) => decide(round, choice, { changesLaterDecisions: true }, id),
    replace: ({ rating }) => addToCycle(cycleId, [{ ...ENGLISH, company: "A", role: `Role ${rating}` }], "replace"),
    setActive: ({ reviewer, rating }) => updatePerson(admin, { id: reviewer.id, active: rating > 1 }),
  };
  await fc.assert(
    fc.asyncProperty(fc.array(operationArbitrary, { minLength: 2, maxLength: 5 }), async (batch) => {
      const outcomes = await Promise.allSettled(batch.map((operation) => operations[operation.name](operation)));
      expect(outcomes.filter(({ reason }) => reason && !(reason instanceof UserError))).toEqual([]);
      expect(await db.$transaction((tx) => syncCycleEntries(tx, cycleId))).toBe(0);
      const roleIds = (await db.role.findMany({ where: { cycleId } })).map(({ id }) => id);
      const { id: roundId } = await requireRound(cycleId, batch[0].round);
      const rated = { reviewStatuses: { has: "rated" } };
      expect(await countEntries(roundId, roleIds, rated)).toBe(
        await db.roundEntry.count({ where: { roundId, ...rated } }),
      );
      const [counters, rows] = [
        await db.assignmentCounter.aggregate({ where: { roundId, status: "pending" }, _sum: { count: true } }),
        await db.assignment.count({ where: { roundId, status: "pending" } }),
      ];
      expect(counters._sum.count ?? 0).toBe(rows);
    }),
    { seed: 17, numRuns: 40, endOnFailure: true },
  );
});
