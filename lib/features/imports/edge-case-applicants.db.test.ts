import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Readable } from "node:stream";
import { expect, test } from "vitest";
import { getReading } from "#lib/features/review/get-reading";
import { db } from "#lib/platform/db/client";
import { ENGLISH, KOREAN } from "#testing/applicants";
import { runMitjul } from "#testing/mitjul-process";
import { expectResultInvariants } from "#testing/result-invariants";
import { createActor, DOCUMENTS, runJobsInline } from "#testing/review-fixture";
import { createTempDirectory, toAnswerRows } from "#testing/temp-directory";
import { importTable, saveTableUpload } from "./import-table.ts";

const createFilledApplicant = (id, unit) => ({
  ...KOREAN,
  id,
  answers: [{ question: "경험", text: unit.repeat(100_000 / unit.length).trim() }],
});
const EDGE_CASES = [
  createFilledApplicant("words", "물류 창고 재고 관리 개선 방안 검토 "),
  createFilledApplicant("one-word", "가나"),
  {
    ...ENGLISH,
    id: "thirty",
    answers: Array.from({ length: 30 }, (_, index) => ({ ...ENGLISH.answers[0], question: `Question ${index}?` })),
  },
  ...["../x", "a", "A", "__proto__"].map((id) => ({ ...ENGLISH, id, answers: [ENGLISH.answers[0]] })),
];
const getTexts = ({ id, answers }) => [id, answers.map(({ text }) => text)];

test("edge-case applicants are stored without truncation, and can be read", async () => {
  using directory = createTempDirectory();
  const admin = await createActor("admin");
  const uploadId = await saveTableUpload(
    admin,
    Readable.from([readFileSync(directory.write("t.csv", toAnswerRows(EDGE_CASES)))]),
  );
  const cycleId = await importTable(admin, {
    uploadId,
    options: {},
    into: { name: "Odd", blind: true, companies: [] },
  });
  await runJobsInline(admin, cycleId);
  const stored = await db.applicant.findMany({ where: { cycleId, outcome: "extract" }, orderBy: { position: "asc" } });
  const readings = await Promise.all(stored.map(({ id }) => getReading(admin, id, DOCUMENTS)));
  expect(readings.map(({ application }) => getTexts(application))).toEqual(EDGE_CASES.map(getTexts));
});

test("analyze writes one complete file per edge-case applicant", async () => {
  using directory = createTempDirectory();
  const outputDirectory = join(directory.path, "out");
  expect(
    (await runMitjul(["analyze", directory.write("t.csv", toAnswerRows(EDGE_CASES)), "--out", outputDirectory])).code,
  ).toBe(0);
  const files = readdirSync(outputDirectory).filter((name) => name.endsWith(".json"));
  const results = files.map((name) => JSON.parse(readFileSync(join(outputDirectory, name), "utf8")));
  expect(results.map(getTexts).sort()).toEqual(EDGE_CASES.map(getTexts).sort());
  for (const result of results) expectResultInvariants(result);
});
