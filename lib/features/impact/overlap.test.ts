import * as fc from "fast-check";
import { expect, test } from "vitest";
import { computeAttributeDisclosures } from "./disclose-attributes.ts";
import { MIN_GROUP_SIZE } from "./disclosure.ts";
import { hasSmallDifference } from "./overlap.ts";

const toProfile = ([roleId, first, second, total]) => ({
  roleId,
  recent: false,
  cohorts: [first, second],
  total,
  selected: Math.floor(total / 2),
  waiting: 0,
});
const listShown = (...rows) =>
  computeAttributeDisclosures(rows.map(toProfile), 2).map(({ overall }) => overall.toSorted());

test("of two bandings that differ by two people, the second is withheld", () => {
  expect(listShown(["r", "under 35", "under 37", 40], ["r", "35+", "under 37", 2], ["r", "35+", "37+", 40])).toEqual([
    ["35+", "under 35"],
    [],
  ]);
});

test("a copy of an attribute that two people left blank is withheld", () => {
  expect(listShown(["r", "F", "F", 40], ["r", "F", null, 2], ["r", "M", "M", 40])[1]).toEqual([]);
});

test.each([
  [
    "independent",
    [
      ["r", "F", "20s", 30],
      ["r", "F", "30s", 3],
      ["r", "M", "20s", 4],
      ["r", "M", "30s", 30],
      ["r", null, "30s", 1],
    ],
  ],
  [
    "exactly nested",
    [
      ["r", "F", "F 20s", 20],
      ["r", "F", "F 30s", 20],
      ["r", "M", "M 20s", 20],
    ],
  ],
])("%s attributes are both shown", (_relation, rows) => {
  expect(listShown(...rows).map(({ length }) => length > 1)).toEqual([true, true]);
});

test("a role in which two bandings differ by one person has no table for the second", () => {
  const createRole = (roleId, between) => [
    [roleId, "a", "x", 30],
    [roleId, "b", "x", between],
    [roleId, "b", "y", 30],
  ];
  const [, { overall, roles }] = computeAttributeDisclosures(
    [...createRole("small", 1), ...createRole("large", 12)].map(toProfile),
    2,
  );
  expect(overall).toHaveLength(2);
  expect([...roles.values()].flat()).toEqual([]);
});

test("the max-flow check agrees with a brute-force search of all subtractions", () => {
  const subsets = Array.from({ length: 8 }, (_, bits) => [0, 1, 2].filter((index) => bits & (1 << index)));
  const count = fc.oneof(fc.constant(0), fc.integer({ min: 1, max: 14 }));
  fc.assert(
    fc.property(fc.array(count, { minLength: 9, maxLength: 9 }), (counts) => {
      const pairings = counts.map((total, index) => ({ first: Math.floor(index / 3), second: index % 3, total }));
      const sum = (isIncluded) => pairings.filter(isIncluded).reduce((all, { total }) => all + total, 0);
      const expected = subsets.some((outer) =>
        subsets.some((inner) => {
          const difference = sum(({ first, second }) => outer.includes(first) && !inner.includes(second));
          const isNested = sum(({ first, second }) => !outer.includes(first) && inner.includes(second)) === 0;
          return isNested && difference > 0 && difference < MIN_GROUP_SIZE;
        }),
      );
      const named = pairings.map(({ first, second, total }) => ({ first: `${first}`, second: `${second}`, total }));
      expect(hasSmallDifference(named)).toBe(expected);
    }),
    { seed: 15, numRuns: 500 },
  );
});
