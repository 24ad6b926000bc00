import { afterAll, beforeEach, expect, test, vi } from "vitest";
import { revisionSchema } from "#engines/essay/revision";
import { getAppeal } from "#lib/features/appeals/get-appeal";
import { getCalls } from "#lib/features/appeals/get-calls";
import { eraseApplicant, eraseCycle } from "#lib/features/erasure/erase";
import { setOptOut } from "#lib/features/opt-out/opt-out";
import { db } from "#lib/platform/db/client";
import { findTablesContaining } from "#testing/find-marker";
import { createScreenedFixture, startScreeningModel } from "#testing/screening-fixture";
import { createScreeningTask } from "./screening-task.ts";

const model = await startScreeningModel();
afterAll(() => model.close());
beforeEach(() => vi.unstubAllEnvs());

const findTables = (text) => findTablesContaining(process.env.DATABASE_URL, text);

test("a signed finding becomes a replayable precedent, and erasure deletes it and the checkpoints", async () => {
  const {
    admin,
    recruiter,
    cycleId,
    ids: [first, second],
    sign,
    approve,
    run,
  } = await createScreenedFixture(model, { company: "P" });
  await sign(recruiter, first, { reason: "Xyzzy reason" });
  await approve((criteria) => criteria.slice(1));
  await run();
  expect(model.getCalls("criteria").at(-1).task).toContain(
    "Example judged shown: “I hold a forklift licence from the quaxel yard.”",
  );
  const replies = await Promise.all([getCalls(admin, second, "en"), getAppeal(admin, second, "en")]);
  expect(replies[0].identical).toBe(true);
  expect(JSON.stringify(replies)).not.toContain("quaxel");

  expect(await findTables("Xyzzy")).toEqual(["Decision", "ScreeningCase", "checkpoint_blobs", "checkpoint_writes"]);
  await eraseApplicant(admin, { id: first, confirmation: "T-1" });
  expect(await getCalls(admin, second, "en")).toMatchObject({
    identical: false,
    differingPartIds: [],
    precedentPartIds: expect.arrayContaining([expect.stringMatching(/^criterion:/)]),
  });
  expect([await findTables("Xyzzy"), await findTables(first)]).toEqual([[], ["AuditEvent"]]);
  expect(await db.precedent.count({ where: { case: { applicant: { cycleId } } } })).toBe(0);
  await eraseCycle(admin, { id: cycleId, confirmation: "Test" });
  expect(await findTables(second)).toEqual(["AuditEvent"]);
});

test("a job that uses a precedent is notified when the precedent's applicant opts out", async () => {
  const {
    admin,
    recruiter,
    cycleId,
    roleId,
    ids: [first, applicantId],
    sign,
    approve,
  } = await createScreenedFixture(model, { company: "W" });
  await sign(recruiter, first);
  await approve((criteria) => criteria.slice(1));
  const revision = { ...revisionSchema.parse(await db.revision.findFirst({ where: { applicantId } })), masks: [] };
  const onWithdrawn = vi.fn();
  const target = { ...(await db.role.findUnique({ where: { id: roleId } })), applicantId, usesModel: true };
  using task = await createScreeningTask(target, revision, { onWithdrawn });
  expect(await task.findPrecedents()).toHaveLength(2);
  await setOptOut(admin, { cycleId, codes: ["T-1"], optedOut: true });
  await expect.poll(() => onWithdrawn, { timeout: 20_000 }).toHaveBeenCalled();
});
