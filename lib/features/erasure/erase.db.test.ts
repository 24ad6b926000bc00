import { afterEach, expect, test, vi } from "vitest";
import { runWorker } from "#lib/entrypoints/worker/worker";
import { getAppeal } from "#lib/features/appeals/get-appeal";
import { getRoundReport } from "#lib/features/cycles/round-report";
import { storeCycle } from "#lib/features/imports/store-cycle";
import { saveKit } from "#lib/features/kits/save-kit";
import { setOptOut } from "#lib/features/opt-out/opt-out";
import { getReading } from "#lib/features/review/get-reading";
import { listApplicants } from "#lib/features/review/list-applicants";
import { getProgress } from "#lib/features/runs/get-progress";
import { startRun } from "#lib/features/runs/start-run";
import { db } from "#lib/platform/db/client";
import { readSettings } from "#lib/platform/settings/settings";
import { ENGLISH, KOREAN } from "#testing/applicants";
import { findTablesContaining } from "#testing/find-marker";
import { createActor, createReviewFixture, createScorecard, DOCUMENTS, submitScorecard } from "#testing/review-fixture";
import { startScriptedModel } from "#testing/scripted-model";
import { eraseApplicant, eraseCycle, getReceipt } from "./erase.ts";
import { eraseExpiredCycles, getRetention, setLegalHold, setRetention } from "./retention.ts";

const admin = await createActor("admin");
const searchTables = (text) => findTablesContaining(process.env.DATABASE_URL, text);
const waitForRun = (cycleId) =>
  expect.poll(() => getProgress(admin, cycleId), { timeout: 45_000 }).not.toHaveProperty("run");
const formatDaysAgo = (days) => new Date(Date.now() - days * 86_400_000).toISOString().slice(0, 10);

function startWorker() {
  const controller = new AbortController();
  const workerPromise = runWorker(controller.signal, readSettings());
  return { [Symbol.asyncDispose]: () => Promise.all([controller.abort(), workerPromise]) };
}

afterEach(() => vi.unstubAllEnvs());

test.each(["applicant", "cycle"])(
  "erasing the %s during its model calls leaves only its id in the audit log",
  async (target) => {
    let erased = null;
    using model = await startScriptedModel(async ({ stage, prompt }) => {
      if (stage !== "coverage" || !prompt.includes("depot")) return;
      erased ??=
        target === "cycle"
          ? eraseCycle(admin, { id: cycleId, confirmation: "Mid" })
          : eraseApplicant(admin, { id, confirmation: "T-1" });
      await erased;
    });
    vi.stubEnv("LLM_BASE_URL", model.url);
    const cycleId = await storeCycle({ name: "Mid", sample: false }, [ENGLISH, KOREAN]);
    const { id } = await db.applicant.findFirst({ where: { cycleId, externalId: "T-1" } });
    await startRun(admin, cycleId);
    {
      await using _worker = startWorker();
      await expect.poll(() => erased, { timeout: 45_000 }).toBeGreaterThan(0);
      if (target === "applicant") await waitForRun(cycleId);
    }
    expect(await searchTables("depot")).toEqual([]);
    expect(await searchTables(target === "cycle" ? cycleId : id)).toEqual(["AuditEvent"]);
    expect((await getReceipt(admin, await erased)).detail.calls).toBeGreaterThan(0);
    if (target === "applicant")
      expect((await getProgress(admin, cycleId)).applicants).toMatchObject({ model: 1, none: 0 });
  },
);

test("erasing a run's last pending applicant finishes the run", async () => {
  const cycleId = await storeCycle({ name: "One", sample: false }, [ENGLISH]);
  await startRun(admin, cycleId);
  const { id } = await db.applicant.findFirst({ where: { cycleId } });
  await eraseApplicant(admin, { id, confirmation: "T-1" });
  expect(await getProgress(admin, cycleId)).not.toHaveProperty("run");
  expect(await searchTables(id)).toEqual(["AuditEvent"]);
});

test("other applicants keep their scorecards and order, and the counters exclude the erased one", async () => {
  const { cycleId, ids, evaluators, assignReviewers } = await createReviewFixture([
    ENGLISH,
    KOREAN,
    { ...KOREAN, id: "T-3" },
  ]);
  await assignReviewers([evaluators[0]]);
  for (const id of ids) await submitScorecard(evaluators[0], id, createScorecard(3));
  await expect(eraseApplicant(admin, { id: ids[1], confirmation: "T-3" })).rejects.toMatchObject({
    code: "wrongConfirmation",
  });
  await eraseApplicant(admin, { id: ids[1], confirmation: "T-2" });
  expect(await searchTables(ids[1])).toEqual(["AuditEvent"]);
  expect((await getReading(admin, ids[0], DOCUMENTS)).neighbours.next).toBe(ids[2]);
  expect((await listApplicants(admin, cycleId, DOCUMENTS)).rows.map(({ code }) => code)).toEqual(["T-1", "T-3"]);
  expect((await getRoundReport(admin, cycleId, "documents")).readers).toMatchObject([{ assigned: 2, submitted: 2 }]);
});

test("a cycle is erased when its retention period expires, except under a legal hold", async () => {
  const [retained, expiring, onLegalHold] = [
    await createReviewFixture(),
    await createReviewFixture(),
    await createReviewFixture(),
  ];
  await expect(
    setRetention(admin, { cycleId: retained.cycleId, closedOn: formatDaysAgo(40), retentionDays: 30 }),
  ).rejects.toMatchObject({ code: "retentionOver" });
  await setRetention(admin, { cycleId: retained.cycleId, closedOn: formatDaysAgo(4000), retentionDays: null });
  for (const { cycleId } of [expiring, onLegalHold])
    await setRetention(admin, { cycleId, closedOn: formatDaysAgo(20), retentionDays: 30 });
  await setLegalHold(admin, { cycleId: onLegalHold.cycleId, legalHold: true });
  const eraseAndCountApplicants = async () => {
    await eraseExpiredCycles();
    return Promise.all(
      [retained, expiring, onLegalHold].map(({ cycleId }) => db.applicant.count({ where: { cycleId } })),
    );
  };
  expect(await eraseAndCountApplicants()).toEqual([2, 2, 2]);

  await db.cycle.updateMany({ where: { retentionDays: 30 }, data: { closedOn: new Date(formatDaysAgo(33)) } });
  expect(await eraseAndCountApplicants()).toEqual([2, 0, 2]);
  expect(await db.auditEvent.findFirst({ where: { cycleId: expiring.cycleId, action: "erased" } })).toMatchObject({
    actorId: admin.id,
    via: "system",
  });
  await expect(eraseApplicant(admin, { id: onLegalHold.ids[0], confirmation: "T-1" })).rejects.toMatchObject({
    code: "legalHold",
  });
  await expect(eraseCycle(admin, { id: onLegalHold.cycleId, confirmation: "Test" })).rejects.toMatchObject({
    code: "legalHold",
  });

  await setLegalHold(admin, { cycleId: onLegalHold.cycleId, legalHold: false });
  expect(await eraseAndCountApplicants()).toEqual([2, 0, 2]);
  expect((await getRetention(admin, onLegalHold.cycleId)).retainedUntil).toBeNull();
});

test("an opted-out applicant's text is not sent to the model, and readers see no findings", async () => {
  const { cycleId, ids } = await createReviewFixture();
  await getReading(admin, ids[0], DOCUMENTS);
  using model = await startScriptedModel();
  vi.stubEnv("LLM_BASE_URL", model.url);
  await startRun(admin, cycleId);
  await expect(setOptOut(admin, { cycleId, codes: ["T-1", "T-9"], optedOut: true })).rejects.toThrow("T-9");
  await setOptOut(admin, { cycleId, codes: ["T-1"], optedOut: true });
  await using _worker = startWorker();
  await waitForRun(cycleId);
  const questions = [{ key: "own", main: "What changed at the depot?", probes: [], cites: [] }];
  await saveKit(admin, { applicantId: ids[0], baseVersion: 0, day: null, questions });

  expect(model.calls).toHaveLength(7);
  expect(JSON.stringify(model.calls)).not.toContain("depot");
  expect(await getProgress(admin, cycleId)).toMatchObject({ runnableCount: 0, applicants: { none: 0, model: 1 } });
  expect(await getReading(admin, ids[0], DOCUMENTS)).toMatchObject({ analysis: "optedOut", findings: undefined });
  expect((await listApplicants(admin, cycleId, DOCUMENTS)).rows[0].summary).toBe("");
  expect((await getAppeal(admin, ids[0], "en")).readings).toMatchObject([{ shown: true }]);
});
