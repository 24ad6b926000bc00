import { readFileSync } from "node:fs";
import { Readable } from "node:stream";
import { stringify } from "csv-stringify/sync";
import { expect, test } from "vitest";
import { eraseApplicant, eraseCycle } from "#lib/features/erasure/erase";
import { getErasureLogPath } from "#lib/features/erasure/erasure-log";
import { getImportResult } from "#lib/features/imports/get-import-result";
import { importList } from "#lib/features/imports/import-list";
import { importTable, saveTableUpload } from "#lib/features/imports/import-table";
import { addToCycle, storeCycle } from "#lib/features/imports/store-cycle";
import { db } from "#lib/platform/db/client";
import { ENGLISH, KOREAN } from "#testing/applicants";
import { findTablesContaining } from "#testing/find-marker";
import { createActor } from "#testing/review-fixture";
import { toAnswerRows } from "#testing/temp-directory";

const admin = await createActor("admin");
const PADDED = { ...ENGLISH, id: "00001" };
const IDLESS = { ...ENGLISH, id: "1", hasGeneratedId: true };

const createCycle = (rows) => storeCycle({ name: "Spring", sample: false }, rows);
const uploadRows = (rows) => saveTableUpload(admin, Readable.from([Buffer.from(stringify(toAnswerRows(rows)))]));
const listCodes = async (cycleId) =>
  (await db.applicant.findMany({ where: { cycleId }, orderBy: { position: "asc" } })).map(
    ({ externalId }) => externalId,
  );

async function eraseByExternalId(cycleId, externalId) {
  const { id } = await db.applicant.findFirst({ where: { cycleId, externalId } });
  await eraseApplicant(admin, { id, confirmation: externalId });
}

async function createCycleWithErased(row) {
  const cycleId = await createCycle([row]);
  await eraseByExternalId(cycleId, row.id);
  return cycleId;
}

test.each([
  ["the same id", PADDED, { ...KOREAN, id: "00001" }],
  ["the id without its zeros", PADDED, { ...PADDED, id: "1" }],
  ["the id with zeros", { ...ENGLISH, id: "1" }, PADDED],
  ["no id", PADDED, IDLESS],
  ["no id, as before", IDLESS, { ...IDLESS, id: "7" }],
  ["no id and no name", IDLESS, { ...IDLESS, name: "" }],
  ["an id for the first time", IDLESS, ENGLISH],
])("an erased applicant who returns with %s is skipped", async (_, erased, row) => {
  const cycleId = await createCycleWithErased(erased);
  await addToCycle(cycleId, [row], "replace");
  expect(await listCodes(cycleId)).toEqual([]);
});

test.each([
  ["an employer's id equal to the erased generated id", IDLESS, { ...KOREAN, id: "1" }, "1"],
  ["a generated id equal to the erased id", { ...ENGLISH, id: "1" }, { ...IDLESS, ...KOREAN, id: "1" }, "AUTO-2"],
])("another applicant with %s is added", async (_, erased, row, expected) => {
  const cycleId = await createCycleWithErased(erased);
  await addToCycle(cycleId, [row]);
  expect(await listCodes(cycleId)).toEqual([expected]);
});

test("an erasure does not apply to another cycle", async () => {
  await createCycleWithErased(ENGLISH);
  const cycleId = await createCycle([KOREAN]);
  await addToCycle(cycleId, [ENGLISH]);
  expect(await listCodes(cycleId)).toEqual(["T-2", "T-1"]);
});

test("allowErased re-imports an erased applicant", async () => {
  const cycleId = await createCycleWithErased(ENGLISH);
  await addToCycle(cycleId, [ENGLISH], undefined, { allowErased: [ENGLISH.id] });
  expect(await listCodes(cycleId)).toEqual([ENGLISH.id]);
});

test("the API reports a skipped applicant, and adds one that has allowErased", async () => {
  const cycleId = await createCycleWithErased(ENGLISH);
  expect(await importList(admin, cycleId, { applicants: [{ ...ENGLISH, optedOut: true }, KOREAN] })).toMatchObject({
    added: 1,
    erased: 1,
    erasedIds: [ENGLISH.id],
    applicantIds: [null, expect.any(String)],
  });
  const reply = await importList(admin, cycleId, { applicants: [{ ...ENGLISH, allowErased: true }] });
  expect(reply).toMatchObject({ added: 1, erased: 0 });
});

test("an upload is kept through erasures, and its import skips the erased applicant", async () => {
  const cycleId = await createCycle([ENGLISH]);
  const uploadId = await uploadRows([ENGLISH, KOREAN]);
  await eraseByExternalId(cycleId, ENGLISH.id);
  await eraseCycle(admin, { id: await createCycle([KOREAN]), confirmation: "Spring" });
  await importTable(admin, { uploadId, options: {}, into: { cycleId } });
  expect((await getImportResult(admin, cycleId, uploadId)).counts).toMatchObject({ added: 1, erased: 1 });
});

test("an import that runs during an erasure finishes", async () => {
  const cycleId = await createCycle([ENGLISH]);
  const uploadId = await uploadRows([ENGLISH, KOREAN]);
  await Promise.all([
    importTable(admin, { uploadId, options: {}, into: { cycleId } }),
    eraseByExternalId(cycleId, ENGLISH.id),
  ]);
  expect(await listCodes(cycleId)).toEqual([KOREAN.id]);
});

test("neither the database nor the erasure log keeps the id or the name", async () => {
  const cycleId = await createCycleWithErased({ ...ENGLISH, id: "marker-id", name: "marker-name" });
  expect(await findTablesContaining(process.env.DATABASE_URL, "marker-")).toEqual([]);
  const erasureLog = readFileSync(getErasureLogPath(), "utf8");
  expect(erasureLog).toContain(cycleId);
  expect(erasureLog).not.toContain("marker-");
});
