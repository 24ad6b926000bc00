import { expect, test } from "vitest";
import { eraseApplicant } from "#lib/features/erasure/erase";
import { db } from "#lib/platform/db/client";
import { createCohortCycle, createGenderTable, createRange, createTable } from "#testing/cohorts";
import { createSeededRandom } from "#testing/seeded-random";

async function createDecidedCycle() {
  const cycle = await createCohortCycle(200);
  await cycle.uploadCohorts(createGenderTable(200));
  await cycle.decideWhere("advance", (index) => index < 80);
  await cycle.decideWhere("hold", (index) => index >= 80 && index < 160);
  return cycle;
}

test.each([1, 2, 3])("nine decisions, reversals or erasures change no metric (seed %i)", async (seed) => {
  const { admin, cycleId, applicantIds, decideWhere, getReport } = await createDecidedCycle();
  await decideWhere("advance", (index) => index < 40, "interviews");
  await decideWhere("hold", (index) => index >= 40 && index < 80, "interviews");
  const { id: roleId } = await db.role.findFirst({ where: { cycleId } });
  const filters = ["documents", "interviews"].flatMap((round) => [{ round }, { round, role: roleId }]);
  const readViews = () => Promise.all(filters.map(async (filter) => (await getReport(filter)).attributes));
  const before = await readViews();
  expect(before[0][0].cohorts).toHaveLength(2);

  const random = createSeededRandom(seed);
  for (const step of createRange(9)) {
    const target = step * 22 + Math.floor(random() * 22);
    const action = ["erase", "advance", "decline"][Math.floor(random() * 3)];
    if (action === "erase") await eraseApplicant(admin, { id: applicantIds[target], confirmation: `A${target}` });
    else await decideWhere(action, (index) => index === target);
    expect(await readViews()).toEqual(before);
  }
});

test("ten identical changes are recorded, and the report counts the pending ones", async () => {
  const { decideWhere, getReport } = await createDecidedCycle();
  const readTotals = async () => {
    const { pendingCount, attributes } = await getReport();
    return [pendingCount, ...attributes[0].cohorts.map(({ total, selected }) => `${selected}/${total}`)];
  };
  expect(await readTotals()).toEqual([0, "40/80", "40/80"]);
  await decideWhere("advance", (index) => index === 199);
  await decideWhere("decline", (index) => index >= 160 && index < 170);
  expect(await readTotals()).toEqual([1, "40/85", "40/85"]);
});

test("importing the cohort file again counts every change", async () => {
  const { uploadCohorts, decideWhere, getReport } = await createDecidedCycle();
  await getReport();
  await decideWhere("advance", (index) => index === 199);
  await uploadCohorts(createGenderTable(200));
  expect(await getReport()).toMatchObject({
    pendingCount: 0,
    attributes: [{ cohorts: [{ total: 80 }, { total: 81 }] }],
  });
});

test("importing another attribute counts no pending change", async () => {
  const { uploadCohorts, decideWhere, getReport } = await createDecidedCycle();
  const [before] = (await getReport()).attributes;
  await decideWhere("advance", (index) => index === 199);
  await uploadCohorts(createTable("ID,Region", ...createRange(200).map((index) => `A${index},north`)));
  expect(await getReport()).toMatchObject({ pendingCount: 1, attributes: [before, { name: "Region" }] });
});

test("a second banding that differs from the first by two people is withheld", async () => {
  const { uploadCohorts, getReport } = await createDecidedCycle();
  const toRow = (index) => `A${index},${index % 2 ? "young" : "old"},${index % 2 || index < 4 ? "young" : "old"}`;
  await uploadCohorts(createTable("ID,Age A,Age B", ...createRange(200).map(toRow)));
  const { attributes } = await getReport();
  expect(attributes.map(({ name, cohorts }) => [name, cohorts.length])).toEqual([
    ["Age A", 2],
    ["Age B", 0],
    ["Gender", 2],
  ]);
});
