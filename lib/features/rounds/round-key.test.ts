import * as fc from "fast-check";
import { expect, test } from "vitest";
import { createRoundKey } from "./round-key.ts";

test.each([
  ["Aptitude test", "aptitude-test"],
  ["CEO’s Café (2nd)", "ceos-cafe-2nd"],
  ["AI 역량검사", "ai"],
  ["1차 면접", "round-3"],
  ["Interviews", "interviews-2"],
  ["Suggestions", "suggestions-2"],
])("%s gets the key %s", (name, key) => {
  expect(createRoundKey(name, ["documents", "interviews"])).toBe(key);
});

test("keys are unique and safe in a URL", () => {
  const name = fc.oneof(fc.string({ unit: "grapheme", maxLength: 60 }), fc.constantFrom("면접", "Round 2", "a"));
  fc.assert(
    fc.property(fc.array(name), (names) => {
      const keys = [];
      for (const next of names) keys.push(createRoundKey(next, keys));
      expect(new Set(keys).size).toBe(names.length);
      for (const key of keys) expect(key).toMatch(/^(?=.{1,40}$)[a-z\d]+(?:-[a-z\d]+)*$/);
    }),
    { seed: 17 },
  );
});
