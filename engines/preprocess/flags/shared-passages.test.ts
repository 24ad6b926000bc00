import * as fc from "fast-check";
import { expect, test } from "vitest";
import { findSharedPassages } from "./shared-passages.ts";

/** Returns syllables that are unique to `seed`. */
function generateProse(seed, length) {
  let state = seed * 7919 + 1;
  return Array.from({ length }, () => {
    state = (state * 48271) % 2147483647;
    return String.fromCharCode(0xac00 + (state % 11172));
  }).join("");
}
const createApplicant = (texts, question = "") => ({ answers: texts.map((text) => ({ question, text })) });

test("a passage is found in both texts, whatever its spacing and punctuation", async () => {
  const noise = fc.array(fc.constantFrom("", " ", ", ", ".\n"), { minLength: 1 });
  await fc.assert(
    fc.property(fc.nat(200), fc.integer({ min: 60, max: 300 }), fc.nat(9999), noise, (lead, length, seed, gaps) => {
      const passage = generateProse(seed + 10, length);
      const spaced = [...passage].map((letter, at) => (at ? gaps[at % gaps.length] : "") + letter).join("");
      const found = findSharedPassages([
        createApplicant([`${generateProse(1, lead)}a${passage}b`]),
        createApplicant([generateProse(2, 300), `c${spaced}d${generateProse(3, 50)}`]),
      ]);
      expect(found).toEqual([
        [{ answer: 0, span: [lead + 1, lead + 1 + length], other: 1 }],
        [{ answer: 1, span: [1, 1 + spaced.length], other: 0 }],
      ]);
    }),
    { seed: 5, numRuns: 200 },
  );
});

test("stock phrases, quoted questions, padding and one's own words are not shared", () => {
  const question = generateProse(1, 120);
  const write = (seed) =>
    createApplicant(
      [question + generateProse(2, 40) + generateProse(seed, 99), generateProse(seed, 99), "ㅋ".repeat(400)],
      question,
    );
  expect(findSharedPassages([write(3), write(4)])).toEqual([[], []]);
});

test("each of thousands who share a passage is reported once", () => {
  const crowd = Array.from({ length: 2000 }, (_, at) =>
    createApplicant([generateProse(at + 2, 50) + generateProse(1, 100)]),
  );
  expect(findSharedPassages(crowd).every((passages) => passages.length === 1)).toBe(true);
});
