import { Readable } from "node:stream";
import { stringify } from "csv-stringify/sync";
import { expect, test } from "vitest";
import { defaultTalentModel } from "#engines/talent/talent-model";
import { lockCycle } from "#lib/core/applicants/lock-cycle";
import { assignReaders } from "#lib/features/assignments/assign";
import { decideApplicants } from "#lib/features/decisions/decide";
import { previewDecision } from "#lib/features/decisions/preview-decision";
import { eraseApplicant, eraseCycle } from "#lib/features/erasure/erase";
import { importTable, saveTableUpload } from "#lib/features/imports/import-table";
import { addToCycle, storeCycle } from "#lib/features/imports/store-cycle";
import { invitePeople } from "#lib/features/people/invite-people";
import { updatePerson } from "#lib/features/people/manage-people";
import { cancelRun } from "#lib/features/runs/control-run";
import { startRun } from "#lib/features/runs/start-run";
import { approveRubric, draftFromPosting } from "#lib/features/screening/rubrics";
import { saveTalent } from "#lib/features/talent/edit-talent";
import { db } from "#lib/platform/db/client";
import { UserError } from "#lib/platform/errors/user-error";
import { ENGLISH, KOREAN } from "#testing/applicants";
import { createActor, DOCUMENTS } from "#testing/review-fixture";
import { POSTING } from "#testing/screening";
import { toAnswerRows } from "#testing/temp-directory";

const admins = [await createActor("admin"), await createActor("admin")];
const readerIds = admins.map(({ id }) => id);

/** Resolves to "done" or a `UserError` code. Any other error fails the test. */
function getOutcome(operation) {
  return operation.then(
    () => "done",
    (error) => (error instanceof UserError ? error.code : Promise.reject(error)),
  );
}

async function runConcurrently(operation, people = admins) {
  // Opens a pooled connection per actor first; otherwise the operations would run sequentially.
  await Promise.all(people.map(() => db.$executeRaw`SELECT pg_sleep(0.01)`));
  return (await Promise.all(people.map((admin, index) => getOutcome(operation(admin, index))))).sort();
}

async function createCycleFixture() {
  const cycleId = await storeCycle({ name: "Shared", sample: false }, [ENGLISH, KOREAN]);
  const { id, roleId } = await db.applicant.findFirst({ where: { cycleId, externalId: ENGLISH.id } });
  await draftFromPosting(admins[0], { roleId, text: POSTING });
  const selection = { cycleId, filter: DOCUMENTS };
  const { total: expected, previousDecisionCount } = await previewDecision(admins[0], selection);
  const criteria = [{ text: "Forklift licence", required: true, cites: [] }];
  const operations = {
    run: (admin) => startRun(admin, cycleId),
    add: () => addToCycle(cycleId, [{ ...ENGLISH, id: "new" }]),
    assign: (admin) => assignReaders(admin, { selection, readerIds, plan: { readersEach: 1 } }),
    decide: (admin) =>
      decideApplicants(admin, {
        selection,
        expected,
        previousDecisionCount,
        choice: "hold",
        reason: "Why",
        override: false,
      }),
    talent: (admin) => saveTalent(admin, { cycleId, baseVersion: 1, content: defaultTalentModel }),
    rubric: (admin) => approveRubric(admin, { roleId, baseVersion: 1, criteria }),
    cancel: (admin) => cancelRun(admin, cycleId),
    erase: (admin) => eraseApplicant(admin, { id, confirmation: ENGLISH.id }),
    eraseCycle: (admin) => eraseCycle(admin, { id: cycleId, confirmation: "Shared" }),
  };
  return { cycleId, operations };
}

test.each([
  ["run", "runActive", 1, (cycleId) => db.run.count({ where: { cycleId } })],
  ["add", "done", 3, (cycleId) => db.applicant.count({ where: { cycleId } })],
  ["assign", "done", 2, (cycleId) => db.assignment.count({ where: { round: { cycleId } } })],
  ["decide", "changedMeanwhile", 2, (cycleId) => db.decision.count({ where: { applicant: { cycleId } } })],
  ["talent", "changedMeanwhile", 2, (cycleId) => db.talentModel.count({ where: { cycleId } })],
  ["rubric", "changedMeanwhile", 2, (cycleId) => db.rubric.count({ where: { role: { cycleId } } })],
  ["erase", "notFound", 1, (cycleId) => db.auditEvent.count({ where: { cycleId, action: "erased" } })],
  ["eraseCycle", "notFound", 1, (cycleId) => db.auditEvent.count({ where: { cycleId, action: "erased" } })],
])("two concurrent %s calls take effect once, and the second ends with %s", async (name, second, rows, count) => {
  const { cycleId, operations } = await createCycleFixture();
  expect(await runConcurrently(operations[name])).toEqual(["done", second].sort());
  expect(await count(cycleId)).toBe(rows);
});

test("different concurrent operations on one cycle are serialised", async () => {
  const { operations } = await createCycleFixture();
  const outcomes = await Promise.all(
    Object.values(operations).map((operation, index) => getOutcome(operation(admins[index % 2]))),
  );
  expect(outcomes.at(-1)).toBe("done");
});

test.each(["run", "add", "decide", "talent", "rubric", "erase"])(
  "%s fails with a user error if its cycle is erased concurrently",
  async (name) => {
    const { cycleId, operations } = await createCycleFixture();
    const { outcome } = await db.$transaction(async (tx) => {
      await lockCycle(tx, cycleId);
      await tx.applicant.deleteMany({ where: { cycleId } });
      await tx.cycle.delete({ where: { id: cycleId } });
      const outcome = getOutcome(operations[name](admins[0]));
      const countLockWaiters = () =>
        db.$executeRaw`SELECT FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'`;
      await expect.poll(countLockWaiters, { timeout: 30_000 }).toBe(1);
      return { outcome };
    });
    expect(["notFound", "changedMeanwhile"]).toContain(await outcome);
  },
);

test("concurrent imports of one upload create one cycle", async () => {
  const uploadId = await saveTableUpload(admins[0], Readable.from([Buffer.from(stringify(toAnswerRows([ENGLISH])))]));
  const into = { name: "Once", blind: true, companies: [] };
  expect(await runConcurrently((admin) => importTable(admin, { uploadId, options: {}, into }))).toEqual([
    "done",
    "uploadGone",
  ]);
  expect(await db.cycle.count({ where: { name: "Once" } })).toBe(1);
});

test("concurrent rosters with the same users in different orders invite each user once", async () => {
  await db.company.createMany({ data: [{ name: "a" }, { name: "b" }] });
  const roster = ["a", "b"].map((name) => ({ name, email: `${name}@x.example`, role: "recruiter", companies: [name] }));
  const outcomes = await runConcurrently((admin, index) => invitePeople(admin, index ? roster : roster.toReversed()));
  expect([outcomes, await db.user.count({ where: { role: "recruiter" } })]).toEqual([["done", "done"], 2]);
});

test.each([{ active: false }, { access: { role: "evaluator", companies: [] } }])(
  "two admins cannot remove each other with %j",
  async (change) => {
    const pair = [await createActor("admin"), await createActor("admin")];
    const outcomes = await runConcurrently(
      (admin, index) => updatePerson(admin, { id: pair[1 - index].id, ...change }),
      pair,
    );
    const activeAdminCount = await db.user.count({
      where: { id: { in: pair.map(({ id }) => id) }, role: "admin", active: true },
    });
    expect([outcomes, activeAdminCount]).toEqual([["done", "forbidden"], 1]);
  },
);
