import * as fc from "fast-check";
import { expect, test } from "vitest";
import { listRounds, requireRound } from "#lib/core/rounds/round";
import { syncCycleEntries } from "#lib/core/rounds/sync-entries";
import { assignReaders } from "#lib/features/assignments/assign";
import { recordConflictOfInterest } from "#lib/features/assignments/record-conflict";
import { db } from "#lib/platform/db/client";
import { createActor, createScorecard, submitScorecard } from "#testing/review-fixture";
import { addAssessmentRound, approveClosing, createRoundsFixture } from "#testing/rounds-fixture";
import { changeRounds } from "./change-rounds.ts";
import { NO_EFFECTS, ROUND_LIMITS } from "./requests.ts";

const createAddition = (name, afterKey) => ({ type: "add", name, kind: "interview", afterKey });

async function assignEvaluator({ admin, cycleId }, round) {
  const evaluator = await createActor("evaluator");
  const selection = { cycleId, filter: { round } };
  await assignReaders(admin, { selection, readerIds: [evaluator.id], plan: { readersEach: 1 } });
  return evaluator;
}

test("an added round has its name in both languages, a key, a form and an audit event without the name", async () => {
  const { cycleId, applyChange, listAuditDetails } = await createRoundsFixture();
  await applyChange(createAddition("임원 면접", "interviews"));
  const round = await requireRound(cycleId, "round-3");
  expect(round).toMatchObject({ name: { ko: "임원 면접", en: "임원 면접" }, position: 3, state: "open", blind: true });
  expect(await db.roundForm.count({ where: { roundId: round.id } })).toBe(1);
  expect(await listAuditDetails()).toEqual([{ roundId: round.id, change: "added", ...NO_EFFECTS }]);
});

test("a round inserted before waiting applicants takes them, once that is confirmed", async () => {
  const fixture = await createRoundsFixture();
  const { admin, cycleId, ids, decide, listKeys, listCodes, applyChange } = fixture;
  await decide("documents", ids.slice(0, 2), "advance");
  await assignEvaluator(fixture, "interviews");
  const change = createAddition("Phone call", "documents");
  expect(await changeRounds(admin, { cycleId, change, confirmedEffects: NO_EFFECTS })).toMatchObject({
    isApplied: false,
    effects: { movedCount: 2, assignmentCount: 2, draftCount: 0 },
    destination: { en: "Phone call" },
  });
  expect(await listKeys()).toEqual(["documents", "interviews"]);

  await applyChange(change);
  expect(await listCodes({ round: "phone-call" })).toEqual(["001", "002"]);
  expect(await listCodes({ round: "interviews" })).toEqual([]);
  await decide("phone-call", [ids[0]], "advance");
  expect(await listCodes({ round: "interviews", reading: "pending" })).toEqual(["001"]);
});

test("a removal reports the work that it deletes, and a legal hold prevents it", async () => {
  const fixture = await createRoundsFixture();
  const { cycleId, ids, decide, applyChange, listKeys } = fixture;
  await decide("documents", ids.slice(0, 2), "advance");
  await assignEvaluator(fixture, "interviews");
  const { id: roundId } = await requireRound(cycleId, "interviews");
  await db.assignment.updateMany({ where: { roundId, applicantId: ids[0] }, data: { hasDraftContent: true } });
  await db.kit.create({ data: { roundId, applicantId: ids[3], questions: [], version: 1 } });
  const change = { type: "remove", key: "interviews" };

  await db.cycle.update({ where: { id: cycleId }, data: { legalHold: true } });
  await expect(applyChange(change)).rejects.toMatchObject({ code: "roundLegalHold" });
  await db.cycle.update({ where: { id: cycleId }, data: { legalHold: false } });
  expect(await applyChange(change)).toEqual({
    isApplied: true,
    effects: { movedCount: 2, assignmentCount: 2, draftCount: 1, kitCount: 1 },
  });
  expect(await listKeys()).toEqual(["documents"]);
});

test.each([
  ["a submission", ({ admin, ids }) => submitScorecard(admin, ids[0], createScorecard(3))],
  ["a decision", ({ decide, ids }) => decide("documents", [ids[0]], "hold")],
  ["a later round's closing", ({ admin, cycleId }) => approveClosing(admin, { cycleId, key: "interviews" })],
  [
    "a conflict of interest",
    async (fixture) => {
      const conflict = { applicantId: fixture.ids[0], round: "documents", reason: "A friend" };
      await recordConflictOfInterest(await assignEvaluator(fixture, "documents"), conflict);
    },
  ],
  [
    "a score",
    async (fixture) => {
      await addAssessmentRound(fixture, null);
      await fixture.importTable("ID,Score\n001,5");
    },
  ],
])("after %s the first round keeps its position", async (_, startRound) => {
  const fixture = await createRoundsFixture();
  await startRound(fixture);
  const [key] = await fixture.listKeys();
  for (const change of [
    { type: "remove", key },
    { type: "move", key, afterKey: "interviews" },
    { type: "move", key: "interviews", afterKey: null },
    createAddition("Earlier", null),
  ])
    await expect(fixture.applyChange(change)).rejects.toMatchObject({ code: "roundStarted" });
  expect(await fixture.applyChange(createAddition("Later", "interviews"))).toMatchObject({ isApplied: true });
});

test("a cycle has from one round to the limit, with distinct names", async () => {
  const { applyChange } = await createRoundsFixture();
  for (const name of ["DOCUMENTS", "서류 전형"])
    await expect(applyChange(createAddition(name, null))).rejects.toMatchObject({ code: "roundNameTaken" });
  await expect(applyChange(createAddition("A", "missing"))).rejects.toMatchObject({ code: "notFound" });
  await applyChange({ type: "remove", key: "documents" });
  await expect(applyChange({ type: "remove", key: "interviews" })).rejects.toMatchObject({ code: "lastRound" });
  for (let count = 1; count < ROUND_LIMITS.rounds; count++)
    await applyChange(createAddition(`${count}차`, "interviews"));
  await expect(applyChange(createAddition("A", null))).rejects.toMatchObject({ code: "tooManyRounds" });
});

test("after any changes, positions are consecutive, entries are current and decisions remain", async () => {
  const step = fc.tuple(fc.constantFrom("add", "move", "remove", "advance"), fc.nat(9), fc.nat(9));
  const property = fc.asyncProperty(fc.array(step, { minLength: 6, maxLength: 10 }), async (steps) => {
    const { cycleId, applyChange, decide, listKeys } = await createRoundsFixture();
    let decisionCount = 0;
    for (const [index, [type, first, second]] of steps.entries()) {
      const keys = await listKeys();
      const [key, afterKey] = [keys[first % keys.length], keys[second % (keys.length + 1)] ?? null];
      if (type === "advance") {
        const where = { round: { cycleId, key }, isActive: true, choice: null };
        const ids = (await db.roundEntry.findMany({ where, take: 2 })).map(({ applicantId }) => applicantId);
        if (ids.length) await decide(key, ids, "advance");
        decisionCount += ids.length;
      } else
        await applyChange({ ...createAddition(`R${index}`, afterKey), type, key }).catch(({ code }) =>
          expect(["roundStarted", "lastRound", "notFound"]).toContain(code),
        );
      expect((await listRounds(cycleId)).every(({ position }, order) => position === order + 1)).toBe(true);
      expect(await db.$transaction((tx) => syncCycleEntries(tx, cycleId))).toBe(0);
    }
    const decided = { round: { cycleId }, isActive: true, choice: "advance" };
    expect(await db.roundEntry.count({ where: decided })).toBe(decisionCount);
  });
  await fc.assert(property, { seed: 17, numRuns: 8, endOnFailure: true });
});
