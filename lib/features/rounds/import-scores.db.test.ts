import { Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import iconv from "iconv-lite";
import { expect, test } from "vitest";
import { filterSchema, toQueryString } from "#lib/core/applicants/filter";
import { listApplicants } from "#lib/features/review/list-applicants";
import { db } from "#lib/platform/db/client";
import { toXlsx } from "#lib/platform/files/spreadsheet";
import { addAssessmentRound, approveClosing, createRoundsFixture } from "#testing/rounds-fixture";

/** Applicants 001 to 003 are in the assessment round, and 004 is not. */
async function createFixture() {
  const fixture = await createRoundsFixture();
  const ref = await addAssessmentRound(fixture);
  await fixture.decide("documents", fixture.ids.slice(0, 3), "advance");
  const round = { cycleId: ref.cycleId, key: ref.key };
  return {
    ...fixture,
    ref,
    listScores: async () =>
      (await db.roundEntry.findMany({ where: { round }, orderBy: { position: "asc" } })).map(({ score }) => score),
    countScoreRows: () => db.assessmentScore.count({ where: { entry: { round } } }),
  };
}

const KOREAN_CSV = '인적성 결과\n\n수험번호,성명,총점\n1,,85점\n2,,"1,234.5"\n3,,결시\n';
const XLSX_ROWS = [["Results"], ["Applicant ID", "Score"], [1, 85], [2, 1234.5], [3, ""]];

test.each([
  ["CP949", () => iconv.encode(KOREAN_CSV, "cp949")],
  ["UTF-16", () => iconv.encode(KOREAN_CSV.replace(/,(?!2)/g, "\t"), "utf16")],
  ["semicolon", () => "ID;Score\n001;85\n002;1234,5\n003;absent"],
  ["XLSX", () => buffer(toXlsx(Readable.from(XLSX_ROWS)))],
])("a %s table is stored, and a second upload changes nothing", async (_, createContent) => {
  const { importTable, listScores, countScoreRows, listAuditDetails } = await createFixture();
  const content = await createContent();
  expect([await importTable(content), await importTable(content)]).toEqual([{ changedCount: 2 }, { changedCount: 0 }]);
  expect([await listScores(), await countScoreRows()]).toEqual([[85, 1234.5, null], 2]);
  expect(await listAuditDetails()).toMatchObject([{ change: "added" }, { change: "scores", changedCount: 2 }]);
});

test("the preview classifies each row, and stores nothing", async () => {
  const { importTable, previewTable, listScores, decide, ids } = await createFixture();
  await importTable("ID,Score\n001,50");
  await decide("test", [ids[0]], "decline");
  expect(await previewTable("Name,ID,Score\nN*** Quill,001,60\nOmar Vane,002,\n,004,70\n,999,80")).toMatchObject({
    options: { sheet: 0, idColumn: 1, scoreColumn: 2 },
    groups: {
      matched: { count: 2 },
      replaced: { count: 1, rows: [2] },
      decided: { count: 1, rows: [2] },
      noScore: { count: 1, rows: [3] },
      nameMismatch: { count: 1, rows: [3] },
      notInRound: { count: 1, rows: [4] },
      unknown: { count: 1, rows: [5] },
    },
    unlistedCount: 1,
    problemCount: 0,
  });
  expect(await listScores()).toEqual([50, null, null]);
});

test("a later table corrects a score, removes an absent one and keeps a blank one", async () => {
  const { importTable, listScores, countScoreRows } = await createFixture();
  await importTable("ID,Score\n001,1\n002,2\n003,3");
  await importTable("ID,Score\n001,0\n002,absent\n003,");
  expect([await listScores(), await countScoreRows()]).toEqual([[0, null, 3], 5]);
});

test.each([
  ["ID,Score\n001,5\n002,five", { code: "scoreInvalid", values: { row: 3 } }],
  ["ID,Score\n001,5\n001,6", { code: "scoreConflict", values: { row: 3 } }],
  ["ID,Score\n1,90\n001,91", { code: "scoreConflict", values: { row: 3, firstRow: 2 } }],
  ["ID,Score\n1,90\n002,5\n01,absent", { code: "scoreConflict", values: { row: 4, firstRow: 2 } }],
  ["ID,Score\n999,5", { code: "cohortNoMatch" }],
  ["", { code: "scoreColumns" }],
])("the table %j is rejected as a whole", async (content, error) => {
  const { importTable, countScoreRows } = await createFixture();
  await expect(importTable(content)).rejects.toMatchObject(error);
  expect(await countScoreRows()).toBe(0);
});

test("two spellings of an id with one score count once, and the examples omit skipped rows", async () => {
  const { previewTable } = await createFixture();
  const { groups, examples } = await previewTable("ID,Score\n004,70\n999,80\n1,90\n001,90");
  expect(groups).toMatchObject({ matched: { count: 1 }, notInRound: { rows: [2] }, unknown: { rows: [3] } });
  expect(examples).toEqual([{ id: "1", score: 90 }]);
});

test("ids that differ by leading zeros take different scores if the cycle has both", async () => {
  const fixture = await createRoundsFixture(["5", "00005"]);
  await addAssessmentRound(fixture, null);
  expect(await fixture.importTable("ID,Score\n5,90\n00005,91")).toEqual({ changedCount: 2 });
  expect(await fixture.listCodes({ round: "test", minScore: 91 })).toEqual(["00005"]);
});

test("only an open assessment round takes scores", async () => {
  const { admin, ref, importTable } = await createFixture();
  await approveClosing(admin, ref);
  await expect(importTable("ID,Score\n001,5")).rejects.toMatchObject({ code: "roundClosed" });
  const other = await createRoundsFixture();
  await other.applyChange({ type: "add", name: "Test", kind: "review", afterKey: null });
  await expect(other.importTable("ID,Score\n001,5")).rejects.toMatchObject({ code: "notAssessmentRound" });
});

test.each([
  [{ minScore: 70 }, ["002"]],
  [{ scoreBelow: 70 }, ["001"]],
  [{ minScore: 0 }, ["001", "002"]],
  [{ scoreBelow: 0 }, []],
  [{ minScore: 0, scoreBelow: 0.5, q: "depot" }, ["001"]],
  [{ score: "missing" }, ["003"]],
])("the filter %j survives a URL, and never reads a missing score as zero", async (filter, expectedCodes) => {
  const { importTable, listCodes } = await createFixture();
  await importTable("ID,Score\n001,0\n002,70");
  const query = Object.fromEntries(new URLSearchParams(toQueryString({ round: "test", ...filter })));
  expect(await listCodes(filterSchema.parse(query))).toEqual(expectedCodes);
});

test("a decision is marked if its score changes, until it is made again", async () => {
  const { admin, cycleId, importTable, decide, ids } = await createFixture();
  const listMarked = async () =>
    (await listApplicants(admin, cycleId, { round: "test", decision: "outdated" })).rows.map(({ code, outdatedBy }) => [
      code,
      outdatedBy,
    ]);
  await importTable("ID,Score\n001,85\n002,90\n003,70");
  await decide("test", ids.slice(0, 2), "advance");
  await importTable("ID,Score\n001,40\n002,90\n003,75");
  expect(await listMarked()).toEqual([["001", "score"]]);
  await decide("test", [ids[0]], "decline");
  expect(await listMarked()).toEqual([]);
});
