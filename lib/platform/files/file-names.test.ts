import * as fc from "fast-check";
import { expect, test } from "vitest";
import { createFileNames } from "./file-names.ts";

test("names have no path separator, fit the length limit and are unique regardless of case", async () => {
  const id = fc.string({ unit: fc.constantFrom(..."aA./\\%~ςσ😀", "2F", "한".repeat(30)), minLength: 1, maxLength: 3 });
  await fc.assert(
    fc.property(fc.uniqueArray(id, { minLength: 30, maxLength: 60 }), (ids) => {
      const names = createFileNames(ids);
      expect(new Set(names.map((name) => name.toUpperCase())).size).toBe(ids.length);
      expect(names.filter((name) => /^\.|[/\\]/.test(name) || Buffer.byteLength(name) > 200)).toEqual([]);
    }),
    { seed: 1 },
  );
});
