import * as fc from "fast-check";
import { expect, test } from "vitest";
import { computeCalibration } from "./kappa.ts";

// The worked example of `ci.kappa` in Bonett's statpsych, which follows Fleiss, Levin and Paik (2003):
// https://dgbonett.github.io/statpsych/reference/ci.kappa.html
test("kappa and its interval match a published example", () => {
  const { labelCount, metrics } = computeCalibration([58, 4, 12, 31]);
  expect(labelCount).toBe(105);
  expect(metrics.agreement.value).toBeCloseTo(89 / 105);
  expect(metrics.kappa.value).toBeCloseTo(0.6756757, 6);
  expect(metrics.kappa.low).toBeCloseTo(0.531721, 6);
  expect(metrics.kappa.high).toBeCloseTo(0.8196303, 6);
});

test("a judge that passes everything agrees often, and has a kappa of zero", () => {
  const { agreement, kappa } = computeCalibration([45, 5, 0, 0]).metrics;
  expect([agreement.value, kappa.value]).toEqual([0.9, expect.closeTo(0)]);
});

test("metrics are null with too few labels in total or in one class", () => {
  for (const table of [
    [0, 0, 0, 0],
    [10, 0, 0, 9],
    [98, 1, 0, 1],
  ])
    expect(computeCalibration(table).metrics).toBeNull();
});

test("the interval contains the estimate and has non-zero width", async () => {
  const count = fc.nat(60);
  await fc.assert(
    fc.property(fc.tuple(count, count, count, count), (table) => {
      const { low, value, high } = computeCalibration(table).metrics?.kappa ?? fc.pre(false);
      expect([-1, low, value, high, 1].every((bound, index, all) => bound >= (all[index - 1] ?? -1) - 1e-12)).toBe(
        true,
      );
      expect(high).toBeGreaterThan(low);
    }),
    { seed: 1, numRuns: 500, examples: [[[10, 0, 0, 10]]] },
  );
});
