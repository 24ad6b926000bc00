import { Readable } from "node:stream";
import { stringify } from "csv-stringify/sync";
import { expect, test } from "vitest";
import { importCohorts } from "#lib/features/impact/store-cohorts";
import { setOptOut } from "#lib/features/opt-out/opt-out";
import { listApplicants } from "#lib/features/review/list-applicants";
import { db } from "#lib/platform/db/client";
import { ENGLISH, KOREAN } from "#testing/applicants";
import { createActor, createReviewFixture, createScorecard, DOCUMENTS, submitScorecard } from "#testing/review-fixture";
import { toAnswerRows } from "#testing/temp-directory";
import { describePlan } from "./describe-plan.ts";
import { getImportResult } from "./get-import-result.ts";
import { importList } from "./import-list.ts";
import { importTable, previewTable, saveTableUpload } from "./import-table.ts";
import { planImport } from "./plan-import.ts";
import { readStoredApplications } from "./read-stored.ts";
import { addToCycle, storeCycle } from "./store-cycle.ts";

const admin = await createActor("admin");
const createRow = (id, name, text = `${name} sorted parcels.`) => ({
  id,
  name,
  role: "Logistics",
  answers: [{ question: "Describe your work.", text }],
});
const createIdlessRows = (...names) =>
  names.map((name, index) => ({ ...createRow(String(index + 1), name), hasGeneratedId: true }));
const createCycle = (rows) => storeCycle({ name: "Spring", sample: false }, rows);
const compareRows = async (cycleId, rows) => describePlan(await planImport(db, cycleId, rows));
const readApplicant = async (cycleId, id) => (await readStoredApplications(db, cycleId, [id]))[0];

/** Returns `id name ratingCount` for each applicant, in list order. */
async function listPeople(cycleId) {
  const applicants = await db.applicant.findMany({
    where: { cycleId },
    include: { assignments: true },
    orderBy: { position: "asc" },
  });
  return applicants.map(({ externalId, name, assignments }) => `${externalId} ${name} ${assignments.length}`);
}

async function createRatedCycle(rows) {
  const { cycleId, ids } = await createReviewFixture(rows);
  for (const id of ids) await submitScorecard(admin, id, createScorecard(3));
  return cycleId;
}

test.each([
  ["generated", createIdlessRows("Ann", "Ben")],
  ["unmarked", [createRow("1", "Ann"), createRow("2", "Ben")]],
])("late rows without ids get new ids and no ratings, where stored ids are %s", async (_, rows) => {
  const cycleId = await createRatedCycle(rows);
  await addToCycle(cycleId, createIdlessRows("Cy", "Di"), "replace");
  expect(await listPeople(cycleId)).toEqual(["1 Ann 1", "2 Ben 1", "AUTO-3 Cy 0", "AUTO-4 Di 0"]);
});

test("rows without ids are not added again, in any order", async () => {
  const cycleId = await createCycle(createIdlessRows("Ann", "Ben"));
  await addToCycle(cycleId, createIdlessRows("Cy", "Ben", "Ann"));
  await addToCycle(cycleId, createIdlessRows("Cy", "Ben", "Ann"));
  expect(await listPeople(cycleId)).toEqual(["1 Ann 0", "2 Ben 0", "AUTO-3 Cy 0"]);
});

test("identical rows without ids or names are counted, not merged", async () => {
  const cycleId = await createCycle(createIdlessRows("", ""));
  expect(await compareRows(cycleId, createIdlessRows("", "", ""))).toMatchObject({ identicalCount: 2, addedCount: 1 });
});

test("a row without an id that copies another applicant's answers is a new applicant", async () => {
  const [ann] = createIdlessRows("Ann");
  const cycleId = await createCycle([ann]);
  expect(await compareRows(cycleId, [{ ...ann, name: "Ben" }])).toMatchObject({ addedCount: 1 });
});

test("a row with a stored name and no id is added, and previewed as a possible duplicate", async () => {
  const [ann] = createIdlessRows("Ann");
  const cycleId = await createCycle([ann]);
  expect(await compareRows(cycleId, [{ ...ann, answers: ENGLISH.answers }])).toMatchObject({
    addedCount: 1,
    possibleDuplicates: { items: [{ from: "Ann", to: "1" }] },
  });
});

test("an employer's id renumbers an equal generated id, including in flags and search", async () => {
  const rows = createIdlessRows("Ann", "Ben").map((row) => ({ ...row, answers: ENGLISH.answers }));
  const cycleId = await createRatedCycle(rows);
  await addToCycle(cycleId, [createRow("1", "Cy")], "replace");
  expect(await listPeople(cycleId)).toEqual(["AUTO-3 Ann 1", "2 Ben 1", "1 Cy 0"]);
  const flag = await db.flag.findFirst({ where: { kind: "shared-passage", applicant: { cycleId, externalId: "2" } } });
  expect(flag.detail).toBe("AUTO-3");
  expect((await listApplicants(admin, cycleId, { ...DOCUMENTS, q: "auto-3" })).rows).toHaveLength(1);
});

test("applicants with generated ids take the employer's ids from rows with their content", async () => {
  const cycleId = await createRatedCycle(createIdlessRows("Ann", "Ben"));
  await addToCycle(cycleId, [createRow("2", "Ann"), createRow("1", "Ben")]);
  expect(await listPeople(cycleId)).toEqual(["2 Ann 1", "1 Ben 1"]);
  expect(await db.applicant.count({ where: { cycleId, hasGeneratedId: true } })).toBe(0);
});

test.each([undefined, "keep", "replace"])("whenChanged %s does not confirm another name", async (whenChanged) => {
  const cycleId = await createCycle([createRow("1", "Ann")]);
  await expect(addToCycle(cycleId, [createRow("1", "Cy")], whenChanged)).rejects.toMatchObject({
    code: "nameConflicts",
  });
});

test("each id with another name follows its own choice, or else the choice for all", async () => {
  const cycleId = await createRatedCycle([createRow("1", "Ann"), createRow("2", "Ben"), createRow("3", "Cy")]);
  const rows = [createRow("1", "Di"), createRow("2", "Benjamin"), createRow("3", "Ed")];
  const nameChoices = [
    { id: "2", choice: "replace" },
    { id: "3", choice: "keep" },
  ];
  await addToCycle(cycleId, rows, undefined, { nameChoices, whenNameDiffers: "add" });
  expect(await listPeople(cycleId)).toEqual(["1 Ann 1", "2 Benjamin 1", "3 Cy 1", "AUTO-4 Di 0"]);
  expect(await compareRows(cycleId, rows)).toMatchObject({ identicalCount: 2, nameConflicts: { count: 1 } });
});

test("a correction keeps the answers, name, company and role that it omits or leaves blank", async () => {
  const cycleId = await createCycle([{ ...ENGLISH, company: "A" }]);
  const [first, second] = ENGLISH.answers;
  const answers = [
    { question: `2. ${second.question}`, text: "I drafted a rota." },
    { question: first.question, text: "" },
  ];
  await addToCycle(cycleId, [{ id: ENGLISH.id, name: "", role: "", answers }], "replace");
  expect(await readApplicant(cycleId, ENGLISH.id)).toMatchObject({
    ...ENGLISH,
    company: "A",
    answers: [first, { ...second, text: "I drafted a rota." }],
  });
});

test("a replacement keeps the old known values and the old name, and adds the new values", async () => {
  const [oldSchool, newSchool] = ["Oakhollow", "Elmridge"].map((value) => ({ kind: "school", value }));
  const cycleId = await createCycle([{ ...createRow("1", "Ann", "I left Oakhollow."), knownValues: [oldSchool] }]);
  const row = { ...createRow("1", "Anna", "I joined Elmridge."), knownValues: [newSchool] };
  await addToCycle(cycleId, [row], undefined, { whenNameDiffers: "replace" });
  const { knownValues } = await readApplicant(cycleId, "1");
  expect(new Set(knownValues)).toEqual(new Set([oldSchool, newSchool, { kind: "name", value: "Ann" }]));
});

test("a row that repeats part of an application is identical", async () => {
  const cycleId = await createCycle([ENGLISH]);
  const row = { id: ENGLISH.id, name: "", role: "", answers: ENGLISH.answers.slice(1) };
  expect(await compareRows(cycleId, [row])).toMatchObject({ identicalCount: 1 });
});

test("the preview gives each difference, and the result gives the counts and the cycle", async () => {
  const cycleId = await createCycle([ENGLISH, KOREAN]);
  const [{ question, text }] = ENGLISH.answers;
  const corrected = {
    ...ENGLISH,
    role: "Planner",
    answers: [{ question, text: text.replace("60%", "65%").replace("40", "41") }],
  };
  const csv = stringify(toAnswerRows([corrected, KOREAN, createRow("T-3", "Cy")]));
  const uploadId = await saveTableUpload(admin, Readable.from([Buffer.from(csv)]));
  const { comparison } = await previewTable(admin, { uploadId, cycleId, options: {} });
  const [{ id, retainedAnswerCount, differences }] = comparison.changed.items;
  const listEdits = ({ segments }) => segments.filter(({ kind }) => kind !== "common").map(({ text }) => text.trim());
  expect([id, retainedAnswerCount]).toEqual(["T-1", 1]);
  expect(differences.map((difference) => [difference.question ?? difference.field, ...listEdits(difference)])).toEqual([
    ["role", ENGLISH.role, "Planner"],
    [question, "40", "41", "60%", "65%"],
  ]);
  await importTable(admin, { uploadId, options: {}, into: { cycleId, whenChanged: "replace" } });
  expect(await getImportResult(admin, cycleId, uploadId)).toEqual({
    cycleName: "Spring",
    counts: { added: 1, replaced: 1, kept: 0, identical: 1, erased: 0, renumbered: 0 },
  });
});

test.each([
  ["00001", "1"],
  ["1", "00001"],
])("stored id %s matches %s, and stays", async (storedId, id) => {
  const cycleId = await createRatedCycle([createRow(storedId, "Ann")]);
  const rows = [createRow(id, "Ann", "I drove a van.")];
  expect((await compareRows(cycleId, rows)).unpaddedIds.items).toEqual([{ from: id, to: storedId }]);
  await addToCycle(cycleId, rows, "replace");
  expect(await listPeople(cycleId)).toEqual([`${storedId} Ann 1`]);
  expect((await readApplicant(cycleId, storedId)).answers).toEqual(rows[0].answers);
});

test("an id without its zeros and with another name is a new applicant", async () => {
  const cycleId = await createCycle([createRow("00001", "Ann")]);
  await addToCycle(cycleId, [createRow("1", "Ben")], "replace");
  expect(await listPeople(cycleId)).toEqual(["00001 Ann 0", "1 Ben 0"]);
});

test("an opt-out finds an id without its zeros", async () => {
  const cycleId = await createCycle([createRow("00001", "Ann")]);
  await setOptOut(admin, { cycleId, codes: ["1"], optedOut: true });
  expect(await db.applicant.count({ where: { cycleId, optedOut: true } })).toBe(1);
});

test("the API's replace stores exactly what was sent", async () => {
  const cycleId = await createCycle([ENGLISH]);
  const row = { ...createRow(ENGLISH.id, "Nora Reed"), role: "" };
  await expect(importList(admin, cycleId, { applicants: [row] })).rejects.toMatchObject({ code: "changedApplicants" });
  await importList(admin, cycleId, { applicants: [row], whenChanged: "replace" });
  expect(await readApplicant(cycleId, ENGLISH.id)).toMatchObject(row);
});

test("the API matches an id without its zeros only by name", async () => {
  const cycleId = await createCycle([createRow("001", "Ann"), createRow("002", "")]);
  const { key } = await readApplicant(cycleId, "001");
  const applicants = [{ ...createRow("1", "Ann"), optedOut: true }, createRow("2", "", "I drove a van.")];
  expect(await importList(admin, cycleId, { applicants, whenChanged: "replace" })).toMatchObject({
    identical: 1,
    added: 1,
    applicantIds: [key, expect.any(String)],
  });
  expect(await db.applicant.findMany({ where: { cycleId, optedOut: true } })).toMatchObject([{ id: key }]);
});

const importCohortRow = (cycleId, id) =>
  importCohorts(admin, cycleId, Readable.from([Buffer.from(`Applicant ID,Gender\n${id},F\n`)]));

test("a cohort table finds an id without its zeros", async () => {
  expect(await importCohortRow(await createCycle([createRow("00001", "Ann")]), "1")).toMatchObject({ matched: 1 });
});

test("a cohort table does not match a generated row number", async () => {
  const cycleId = await createCycle(createIdlessRows("Ann"));
  await expect(importCohortRow(cycleId, "1")).rejects.toMatchObject({ code: "cohortGeneratedIds" });
});
