import { Readable } from "node:stream";
import { stringify } from "csv-stringify/sync";
import { expect, test } from "vitest";
import { db } from "#lib/platform/db/client";
import { ENGLISH } from "#testing/applicants";
import { createActor } from "#testing/review-fixture";
import { importTable, saveTableUpload } from "./import-table.ts";
import { readStoredApplications } from "./read-stored.ts";
import { storeCycle } from "./store-cycle.ts";

const admin = await createActor("admin");
const [first, second] = ENGLISH.answers;

async function importRows(rows, into) {
  const uploadId = await saveTableUpload(admin, Readable.from([Buffer.from(stringify(rows))]));
  return importTable(admin, { uploadId, options: {}, into });
}

test("a later file with a row number column replaces no applicant", async () => {
  const header = ["No.", "Name", first.question];
  const cycleId = await importRows([header, ["1", "Ann Lee", first.text]], {
    name: "Spring",
    blind: true,
    companies: [],
  });
  await importRows([header, ["1", "Ben Ode", second.text]], { cycleId, whenChanged: "replace" });
  expect(await db.applicant.findMany({ where: { cycleId }, orderBy: { position: "asc" } })).toMatchObject([
    { externalId: "1", name: "Ann Lee", hasGeneratedId: true },
    { externalId: "AUTO-2", name: "Ben Ode", hasGeneratedId: true },
  ]);
});

test("a correction file with an unpadded id and one answer changes only that answer", async () => {
  const cycleId = await storeCycle({ name: "Spring", sample: false }, [{ ...ENGLISH, id: "00001" }]);
  const text = "I drafted a new rota.";
  await importRows(
    [
      ["Applicant ID", second.question],
      ["1", text],
    ],
    { cycleId, whenChanged: "replace" },
  );
  expect(await readStoredApplications(db, cycleId, ["00001", "1"])).toMatchObject([
    { ...ENGLISH, id: "00001", answers: [first, { ...second, text }] },
  ]);
});

test("a choice to replace does not apply to an applicant who was added after the preview", async () => {
  const cycleId = await storeCycle({ name: "Spring", sample: false }, [
    { ...ENGLISH, id: "A1" },
    { ...ENGLISH, id: "A2" },
  ]);
  const rows = [
    ["Applicant ID", second.question],
    ["A1", "I drafted a rota."],
    ["A2", "I drafted a budget."],
  ];
  const into = { cycleId, whenChanged: "replace" };
  await expect(importRows(rows, { ...into, previewedDifferenceCount: 1 })).rejects.toMatchObject({
    code: "previewOutdated",
  });
  await expect(importRows(rows, { ...into, previewedDifferenceCount: 2 })).resolves.toBe(cycleId);
});
