import { expect, test } from "vitest";
import { compareCohorts, estimateRate, estimateRatio } from "./statistics.ts";

const createCount = (selected, total, cohort = `${selected}/${total}`) => ({ cohort, selected, total });
const getVerdicts = (...cohorts) => compareCohorts(cohorts).map(({ verdict }) => verdict);

// Newcombe (1998), Statistics in Medicine 17:857.
test.each([
  [81, 263, 0.2553, 0.3662],
  [15, 148, 0.0624, 0.1605],
  [0, 20, 0, 0.1611],
  [1, 29, 0.0061, 0.1718],
])("the Wilson interval of %i in %i is as published", (selected, total, low, high) => {
  expect(estimateRate({ selected, total })).toMatchObject({
    low: expect.closeTo(low, 4),
    high: expect.closeTo(high, 4),
  });
});

// Koopman (1984), Biometrics 40, page 517.
test("the interval of a ratio is as published, and inverts with it", () => {
  const { value, low, high } = estimateRatio(createCount(36, 40), createCount(16, 80));
  expect([value, low, high].map((bound) => bound.toFixed(2))).toEqual(["4.50", "2.94", "7.15"]);
  expect(estimateRatio(createCount(16, 80), createCount(36, 40))).toMatchObject({
    low: expect.closeTo(1 / high, 6),
    high: expect.closeTo(1 / low, 6),
  });
});

// The rates in the EEOC's questions and answers on the Uniform Guidelines (1979).
test("against 60%, 45% is under four-fifths, and 48% and 51% are not", () => {
  const rows = compareCohorts([createCount(60, 100), createCount(45, 100), createCount(48, 100), createCount(51, 100)]);
  expect(rows.map(({ ratio }) => ratio?.value.toFixed(2))).toEqual([undefined, "0.75", "0.80", "0.85"]);
  expect(rows.map(({ verdict }) => verdict)).toEqual(["reference", "uncertain", "within", "within"]);
  expect(getVerdicts(createCount(6000, 10_000), createCount(4500, 10_000))).toEqual(["reference", "under"]);
});

test("rates of 0% and 100% have intervals, and with nobody selected there is no comparison", () => {
  expect(getVerdicts(createCount(0, 40), createCount(20, 40))).toEqual(["under", "reference"]);
  expect(getVerdicts(createCount(0, 10), createCount(1, 10))).toEqual(["uncertain", "reference"]);
  const { low, high } = estimateRatio(createCount(10, 10), createCount(20, 20));
  expect([low, high].map((bound) => bound.toFixed(2))).toEqual(["0.72", "1.19"]);
  expect(getVerdicts(createCount(0, 40), createCount(0, 40))).toEqual([]);
});
