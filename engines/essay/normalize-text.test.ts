import * as fc from "fast-check";
import { expect, test } from "vitest";
import { normalizeText } from "./normalize-text.ts";

test("normalised text can be stored, and normalising it again changes nothing", async () => {
  const unit = fc.constantFrom(..."e \r\n\0\u00a0\u1100\u1161😀", "\ud83d", "900101-1234567", "\u0301\u0323".repeat(9));
  await fc.assert(
    fc.property(fc.string({ unit, maxLength: 20 }), (typed) => {
      const text = normalizeText(typed);
      expect([text.isWellFormed(), /[\0\r]/.test(text), normalizeText(text)]).toEqual([true, false, text]);
    }),
    { seed: 1, numRuns: 500 },
  );
});

test("a run of combining marks gets a joiner after every 30, and loses none", () => {
  const parts = normalizeText(`가${"\u0301\u0323".repeat(35)}`).split("\u034f");
  expect(parts.map(({ length }) => length)).toEqual([31, 30, 10]);
});
