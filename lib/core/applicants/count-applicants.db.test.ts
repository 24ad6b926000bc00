import * as fc from "fast-check";
import { expect, test } from "vitest";
import { storeCycle } from "#lib/features/imports/store-cycle";
import { listApplicants } from "#lib/features/review/list-applicants";
import { db } from "#lib/platform/db/client";
import { ENGLISH } from "#testing/applicants";
import { createActor } from "#testing/review-fixture";
import { countApplicants } from "./count-applicants.ts";

const COLUMNS = {
  outcome: fc.constantFrom(null, "model", "failed"),
  alignmentBlocked: fc.boolean(),
  optedOut: fc.boolean(),
  awaitsScreening: fc.boolean(),
};

test("counters match the applicant rows after concurrent updates and deletions", async () => {
  const applications = Array.from({ length: 24 }, (_, index) => ({
    ...ENGLISH,
    id: `N-${index}`,
    role: `Role ${index % 2}`,
  }));
  const cycleId = await storeCycle({ name: "Counters", sample: false }, applications);
  const roleIds = (await db.role.findMany({ where: { cycleId } })).map(({ id }) => id);
  const filterArbitrary = fc.record(COLUMNS, { requiredKeys: [] });
  const updatesArbitrary = fc.array(fc.record({ ...COLUMNS, roleId: fc.constantFrom(...roleIds) }), { maxLength: 6 });
  await fc.assert(
    fc.asyncProperty(updatesArbitrary, filterArbitrary, async (updates, where) => {
      // Each concurrent update changes four distinct applicants, and all updates share counter groups.
      await Promise.all(
        updates.map((data, index) =>
          db.applicant.updateMany({ where: { cycleId, position: { gt: 4 * index, lte: 4 * index + 4 } }, data }),
        ),
      );
      for (const roleId of roleIds)
        expect(await countApplicants([roleId], where)).toBe(await db.applicant.count({ where: { roleId, ...where } }));
    }),
    { seed: 1, numRuns: 60 },
  );
  await db.applicant.deleteMany({ where: { cycleId, position: { gt: 20 } } });
  expect(await countApplicants(roleIds)).toBe(20);
  await db.cycle.delete({ where: { id: cycleId } });
  expect(await countApplicants(roleIds)).toBe(0);
});

test("a list's total is right for filters on both an applicant and an entry", async () => {
  const applications = Array.from({ length: 8 }, (_, index) => ({ ...ENGLISH, id: `N-${index}` }));
  const [cycleId, admin] = [
    await storeCycle({ name: "Totals", sample: false }, applications),
    await createActor("admin"),
  ];
  await db.applicant.updateMany({ where: { cycleId, position: { lte: 6 } }, data: { outcome: "model" } });
  await db.applicant.updateMany({ where: { cycleId, position: 7 }, data: { outcome: "failed" } });
  await db.roundEntry.updateMany({ where: { round: { cycleId }, position: 1 }, data: { choice: "hold" } });
  const getTotal = async (outcome) => (await listApplicants(admin, cycleId, { outcome, decision: "undecided" })).total;
  expect([await getTotal("model"), await getTotal("failed")]).toEqual([5, 1]);
});
