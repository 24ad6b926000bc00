import * as fc from "fast-check";
import { expect, test } from "vitest";
import { findNewNumbers } from "./numbers.ts";

const formatInMyriads = (value) =>
  [
    [Math.floor(value / 1e8), "억"],
    [Math.floor(value / 1e4) % 1e4, "만"],
    [value % 1e4, ""],
  ]
    .flatMap(([count, scale]) => (count ? count + scale : []))
    .join(" ");

test("an amount is the same in digits, with commas and in 억 and 만, and differs from the next", async () => {
  await fc.assert(
    fc.property(fc.integer({ min: 1, max: 99_999_999_999 }), (value) => {
      const source = `매출은 ${formatInMyriads(value)} 원입니다.`;
      expect(findNewNumbers(`${value}원, 곧 ${value.toLocaleString("en")}원`, source)).toEqual([]);
      expect(findNewNumbers(`${value + 1}원`, source)).toEqual([`${value + 1}원`]);
    }),
    { seed: 1, numRuns: 300 },
  );
});
