import { readdir } from "node:fs/promises";
import { expect, test } from "vitest";
import { eraseApplicant } from "#lib/features/erasure/erase";
import { db } from "#lib/platform/db/client";
import { toXlsx } from "#lib/platform/files/spreadsheet";
import { readSettings } from "#lib/platform/settings/settings";
import { createCohortCycle, createGenderTable, createRange, createTable } from "#testing/cohorts";
import { createActor, DOCUMENTS } from "#testing/review-fixture";
import { getImpact } from "./get-impact.ts";
import { deleteCohorts, importCohorts } from "./store-cohorts.ts";

test("only an admin imports, sees or deletes cohorts", async () => {
  const { cycleId, admin } = await createCohortCycle(1);
  const apiKeyActor = { ...admin, key: { id: admin.id, via: "api", permissions: ["browse"] } };
  for (const actor of [undefined, apiKeyActor, await createActor("recruiter", ["A"]), await createActor("evaluator")])
    for (const operation of [importCohorts, getImpact, deleteCohorts])
      await expect(operation(actor, cycleId, DOCUMENTS)).rejects.toMatchObject({
        code: actor ? "forbidden" : "signedOut",
      });
});

test("an import replaces its own attributes, counts unknown ids, and logs no value", async () => {
  const { cycleId, admin, applicantIds, uploadCohorts, listStoredCohorts } = await createCohortCycle(3);
  const first = createTable(
    "Survey",
    "No,Applicant ID,Gender,Age",
    "1,A0,Woman,20s",
    "2,A1,woman,",
    "3,A0,Woman,20s",
    "4,Z,Man,",
  );
  expect(await uploadCohorts(first)).toEqual({ attributes: ["Gender", "Age"], matched: 2, unknown: 1 });
  expect(await listStoredCohorts()).toEqual(["A0 Age 20s", "A0 Gender Woman", "A1 Gender Woman"]);
  await uploadCohorts(
    toXlsx([
      ["ID", "gender"],
      ["A2", "Man"],
    ]),
  );
  expect(await listStoredCohorts()).toEqual(["A0 Age 20s", "A2 gender Man"]);
  await eraseApplicant(admin, { id: applicantIds[2], confirmation: "A2" });
  expect(await listStoredCohorts()).toEqual(["A0 Age 20s"]);

  await db.cycle.update({ where: { id: cycleId }, data: { legalHold: true } });
  await expect(deleteCohorts(admin, cycleId)).rejects.toMatchObject({ code: "cohortHeld" });
  await expect(uploadCohorts(createTable("ID,Age", "A0,30s"))).rejects.toMatchObject({ code: "cohortHeld" });
  await db.cycle.update({ where: { id: cycleId }, data: { legalHold: false } });
  await deleteCohorts(admin, cycleId);
  expect(await listStoredCohorts()).toEqual([]);
  const events = await db.auditEvent.findMany({ where: { cycleId, subject: "cohorts" }, orderBy: { id: "asc" } });
  expect(events.map(({ action, detail }) => [action, detail])).toEqual([
    ["changed", { attributes: 2, matched: 2, unknown: 1 }],
    ["changed", { attributes: 1, matched: 1, unknown: 0 }],
    ["erased", { values: 1 }],
  ]);
});

test("an invalid table is rejected with a specific error code, and changes nothing", async () => {
  const { uploadCohorts, listStoredCohorts } = await createCohortCycle(1);
  await uploadCohorts(createGenderTable(1));
  for (const [code, ...rows] of [
    ["cohortColumns", "Gender,Age", "Women,20s"],
    ["cohortColumns", "ID", "A0"],
    ["cohortRepeat", "ID,Gender", "A0,Women", "A0,"],
    ["cohortIdentifying", "ID,성명", "A0,김가람"],
    ["cohortIdentifying", "ID,Born", ...createRange(31).map((index) => `A${index},${1960 + index}`)],
    ["cohortNoId", "ID,Gender", "A0,Women", ",Men"],
    ["cohortUnnamed", "ID,Gender", "A0,Women,20s"],
    ["cohortTooLong", "ID,Gender", `A0,${"x".repeat(81)}`],
    ["cohortTooWide", `ID,${createRange(11).map((index) => `Trait ${index}`)}`],
    ["cohortNoMatch", "ID,Gender", "Z,Women"],
  ])
    await expect(uploadCohorts(createTable(...rows))).rejects.toMatchObject({ code });
  expect(await listStoredCohorts()).toEqual(["A0 Gender Men"]);
  expect(await readdir(`${readSettings().MITJUL_DATA_DIR}/uploads`)).toEqual([]);
});

test("the latest decision is used, a hold counts as not advanced, and undecided applicants are excluded", async () => {
  const { admin, cycleId, uploadCohorts, decideWhere, getReport } = await createCohortCycle(110);
  expect(await getReport()).toMatchObject({ decided: 0, attributes: [] });
  await uploadCohorts(createGenderTable(98));
  await decideWhere("advance", (index) => index < 100);
  await decideWhere("hold", (index) => index >= 60 && index < 100);
  await decideWhere("decline", (index) => index >= 24 && index < 60 && index % 2);
  const cohorts = [
    { cohort: "Men", total: 49, selected: 30, verdict: "reference" },
    { cohort: "Women", total: 49, selected: 12, verdict: "under" },
  ];
  const { id: role } = await db.role.findFirst({ where: { cycleId } });
  for (const filter of [{}, { role }])
    expect(await getReport(filter)).toMatchObject({
      decided: 100,
      attributes: [{ name: "Gender", cohorts, others: 2 }],
    });
  await expect(getReport({ role: cycleId })).rejects.toMatchObject({ code: "notFound" });
  expect(await db.auditEvent.count({ where: { cycleId, actorId: admin.id, subject: "impact" } })).toBe(2);

  const getInterviewCohorts = async () => (await getReport({ round: "interviews" })).attributes[0].cohorts;
  await decideWhere("advance", (index) => index < 10, "interviews");
  await decideWhere("decline", (index) => index > 10 && index < 60 && (index < 24 || index % 2 === 0), "interviews");
  expect(await getInterviewCohorts(), "the pending applicant would be the difference between the rounds").toEqual([]);
  await decideWhere("hold", (index) => index === 10, "interviews");
  expect(await getInterviewCohorts()).toMatchObject([
    { total: 30, selected: 5 },
    { total: 12, selected: 5 },
  ]);
});

test("a cohort that stops advancing raises the drift alert", async () => {
  const { uploadCohorts, decideWhere, getReport } = await createCohortCycle(360);
  const getDriftingCohorts = async () => (await getReport()).attributes[0].drifting;
  const decideBatch = async (from, shouldAdvance) => {
    const isInBatch = (index) => index >= from && index < from + 60;
    await decideWhere("advance", (index) => isInBatch(index) && shouldAdvance(index));
    await decideWhere("decline", (index) => isInBatch(index) && !shouldAdvance(index));
  };
  await uploadCohorts(createGenderTable(360));
  for (const from of [0, 60, 120, 180]) await decideBatch(from, (index) => index % 8 < 6);
  expect(await getDriftingCohorts()).toEqual([]);
  for (const from of [240, 300]) await decideBatch(from, (index) => index % 8 < 6 && index % 2 === 0);
  expect(await getDriftingCohorts()).toEqual(["Women"]);
});
