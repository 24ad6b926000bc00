import * as fc from "fast-check";
import { expect, test } from "vitest";
import { parseScore } from "./parse-score.ts";

test.each([
  ["85", 85],
  ["0", 0],
  ["-0", 0],
  ["085", 85],
  ["85점", 85],
  [" 85.5 점 ", 85.5],
  ["８５", 85],
  ["85 pts", 85],
  ["85%", 85],
  ["1,234.5", 1234.5],
  ["1,234", 1234],
  ["85,5", 85.5],
  ["0,125", 0.125],
  ["−2.25", -2.25],
  ["85 / 100", 85],
  ["84.99999999999999", 85],
])("%j is the score %d", (cell, score) => {
  expect(parseScore(cell)).toMatchObject({ kind: "score", score });
});

test.each([
  ["blank", ["", " ", "-", "–"]],
  ["absent", ["결시", "(결시)", "결시자", "미 응시", "불참", "Absent", "No show", "no-show", "N/A"]],
  [
    "invalid",
    ["A", "합격", "8 5", "85, 90", "1,23,4", "1.2.3", "0x10", "1e3", "Infinity", "#N/A", "점", "85/", "1/2/3"],
  ],
  ["invalid", ["2027-03-02", "85~90", "9".repeat(400), "01012345678"]],
])("these cells are %s: %j", (kind, cells) => {
  expect(cells.map((cell) => parseScore(cell).kind)).toEqual(cells.map(() => kind));
});

test("a formatted number parses to itself", () => {
  const arbitraries = [fc.integer({ min: -1e8, max: 1e8 }), fc.boolean(), fc.constantFrom("", "점", " points")];
  fc.assert(
    fc.property(...arbitraries, (hundredths, useGrouping, unit) => {
      const score = hundredths / 100;
      expect(parseScore(score.toLocaleString("en", { useGrouping }) + unit).score).toBe(score);
    }),
    { seed: 17 },
  );
});
