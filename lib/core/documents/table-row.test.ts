import * as fc from "fast-check";
import { expect, test } from "vitest";
import { formatRow } from "./table-row.ts";

const format = (cells) => formatRow(cells.map((cell) => cell.split("\n"))).join("\n");

test.each([
  ["keeps an empty cell", ["성별", "", "나이", "29"], "성별 | | 나이 | 29"],
  ["keeps an empty cell at either end", ["", "성별", ""], "| 성별 |"],
  ["drops an empty row", ["", ""], ""],
  [
    "pairs lines",
    ["학력", "2016\n2013", "가람대학교\n새봄고등학교"],
    "학력 | 2016 | 가람대학교\n| 2013 | 새봄고등학교",
  ],
  [
    "pairs lines that blank lines align",
    ["2016\n\n2013", "가람대학교\n산업공학\n새봄고"],
    "2016 | 가람대학교\n| 산업공학\n2013 | 새봄고",
  ],
  ["joins a stacked label, and not a list of relatives", ["가\n족", "부\n모", "61\n58"], "가족 | 부 | 61\n| 모 | 58"],
  [
    "keeps a short value beside its label",
    ["성명", "배도윤\n裵道潤", "나이", "29"],
    "성명 | 배도윤 / 裵道潤 | 나이 | 29",
  ],
  ["joins a split date range", ["2019.03 ~\n2022.02", "한빛물류"], "2019.03 ~ 2022.02 | 한빛물류"],
  [
    "keeps the lines of a sidebar beside a single line",
    ["Contact\nDayton\nSkills\nSQL\nGo", "Nora"],
    "Contact\nDayton\nSkills\nSQL\nGo\nNora",
  ],
  ["leaves list items on their own lines", ["2019", "• SQL\n• Go"], "2019 | • SQL\n• Go"],
  [
    "reads a sidebar, then the main cell",
    ["SKILLS\nSQL\nGo", "Nora\nEXPERIENCE\nPlanner"],
    "SKILLS\nSQL\nGo\nNora\nEXPERIENCE\nPlanner",
  ],
])("a row %s", (_, cells, expected) => {
  expect(format(cells)).toBe(expected);
});

test("a row neither loses nor repeats a character", () => {
  const line = fc.constantFrom(
    "",
    "학",
    "력",
    "부",
    "Skills",
    "2019.03 ~",
    "2022.02",
    "• SQL",
    "(note)",
    "a | b",
    "Saved time.",
  );
  const sortCharacters = (lines) => [...lines.join("").replace(/[ |/]/g, "")].sort();
  fc.assert(
    fc.property(fc.array(fc.array(line, { maxLength: 6 }), { maxLength: 5 }), (cells) => {
      expect(sortCharacters(formatRow(cells))).toEqual(sortCharacters(cells.flat()));
    }),
    { seed: 1, numRuns: 500 },
  );
});
