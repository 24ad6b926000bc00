import * as fc from "fast-check";
import { expect, test } from "vitest";
import { type Cycle, computeGain, findCycles } from "./assign.ts";
import { sum } from "./scores.ts";

const listPermutations = (items: number[]): number[][] =>
  items.length
    ? items.flatMap((item) => listPermutations(items.filter((other) => other !== item)).map((rest) => [item, ...rest]))
    : [[]];

test("no assignment gains more than the one found", async () => {
  const row = fc.array(fc.integer({ min: -9, max: 9 }), { minLength: 5, maxLength: 5 });
  const moves = listPermutations([0, 1, 2, 3, 4]).map(
    (order): Cycle => [...order.entries()].filter(([from, to]) => from !== to),
  );
  await fc.assert(
    fc.property(fc.array(row, { minLength: 5, maxLength: 5 }), (scores) => {
      const best = Math.max(...moves.map((cycle) => computeGain(cycle, scores)));
      expect(sum(findCycles(scores).map((cycle) => computeGain(cycle, scores)))).toBeCloseTo(best);
    }),
  );
});
