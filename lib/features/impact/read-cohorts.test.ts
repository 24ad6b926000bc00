import { expect, test } from "vitest";
import { readCohorts } from "./read-cohorts.ts";

test("cell values that resemble column names are not detected as the header", () => {
  const [{ name, values }] = readCohorts([
    { rows: [["Spring intake"], ["id", "group"], ["A001", "a"], ["A002", "b"]] },
  ]);
  expect([name, ...values]).toEqual(["group", ["A001", "a"], ["A002", "b"]]);
});
