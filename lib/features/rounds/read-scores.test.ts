import { expect, test } from "vitest";
import { readScores } from "./read-scores.ts";
import { inferScoreLayout } from "./score-layout.ts";

/** Cells are separated by `|`. The cycle's ids are 1 to 99, and A1 to A99. */
function readLines(lines, chosen) {
  const rows = lines.map((line) => line.split("|"));
  const layout = inferScoreLayout(rows, (cell) => /^A?[1-9]\d?$/.test(cell), chosen);
  const { scores, problems } = readScores(rows, layout);
  return { scores: Object.fromEntries(scores.map(({ id, score }) => [id, score])), problems };
}

test.each([
  ["two columns", ["ID|Score", "A1|85", "A2|70"]],
  ["title rows", ["2027 인적성 검사 결과", "작성: 인사팀|2027-03-02", "", "수험번호|점수", "A1|85", "A2|70"]],
  ["a total among parts", ["No|수험번호|성명|언어|수리|총점|석차", "1|A1|김하나|40|45|85|1", "2|A2|이두리|30|40|70|2"]],
  ["a total with its maximum", ["ID|Total (max 100)|Maximum score|Percentile", "A1|85|100|90", "A2|70|100|40"]],
  ["a textual result", ["수험번호|점수|최종 결과", "A1|85|합격", "A2|70|불합격"]],
  ["an unknown id heading", ["No|검사번호|인적성", "1|A1|85", "2|A2|70"]],
  ["a vendor's own id", ["ID|Candidate key|Score", "x7|A1|85", "x8|A2|70"]],
  ["no header", ["A1|85", "A2|70"]],
  ["two header rows", ["수험번호|성명|점수||", "||총점|언어|수리", "A1|김하나|85|40|45", "A2|이두리|70|30|40"]],
  ["footers", ["No|ID|Score", "1|A1|85", "No|ID|Score", "2|A2|70", "평균||77.5", "|합 계|155", "※ 끝"]],
  ["equal duplicates", ["ID|Score", "A1|", "A1|85", "A1|85.0", "A2|70", "A2|"]],
])("the columns are inferred from a table with %s", (_, lines) => {
  expect(readLines(lines)).toEqual({ scores: { A1: 85, A2: 70 }, problems: [] });
});

test("scores that equal numeric ids are not taken for ids", () => {
  expect(readLines(["번호|언어|점수", "1|40|85", "2|300|70"]).scores).toEqual({ 1: 85, 2: 70 });
});

test("chosen columns override the inferred ones", () => {
  expect(readLines(["ID|Verbal|Total", "A1|40|85"], { scoreColumn: 1 }).scores).toEqual({ A1: 40 });
});

test("a blank, an absence and a zero are distinct", () => {
  const { scores } = readLines(["ID|Score", "A1|", "A2|결시", "A3|0", "A4"]);
  expect(scores).toStrictEqual({ A1: undefined, A2: null, A3: 0, A4: undefined });
});

test("one decimal comma applies to its whole column", () => {
  expect(readLines(["ID|Score", "A1|85,125", "A2|70,5"]).scores).toEqual({ A1: 85.125, A2: 70.5 });
});

test.each([
  ["A2|eighty", "scoreInvalid", { cell: "eighty" }],
  ["|70", "scoreNoId", {}],
  ["A2|1|234.5", "scoreExtraCells", {}],
  ["A2|7/10", "scoreScale", { maximum: 100 }],
  ["A1|70", "scoreConflict", { firstRow: 3 }],
  ["A1|absent", "scoreConflict", { firstRow: 3 }],
])("the row %j is reported as %s, with its number", (line, code, values) => {
  expect(readLines(["Results", "ID|Score", "A1|85/100", line]).problems).toEqual([
    { code, values: { row: 4, ...values } },
  ]);
});

test.each([[{}], [{ scoreColumn: 5 }]])("a table without a second column is rejected (%j)", (chosen) => {
  expect(readLines(["ID", "A1"], chosen).problems).toEqual([{ code: "scoreColumns" }]);
});
