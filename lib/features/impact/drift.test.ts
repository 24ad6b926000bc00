import { expect, test } from "vitest";
import { createSeededRandom } from "#testing/seeded-random";
import { findDrift } from "./drift.ts";

const SIMULATION_COUNT = 2000;

/**
 * Returns the fraction of simulated rounds with an alert at the last check, and at any of 20 checks. `rate` maps a
 * cohort index and the round's progress to a selection rate.
 */
function simulateAlertRates(size, cohorts, rate) {
  const random = createSeededRandom(size + cohorts);
  const alerts = { last: 0, any: 0 };
  for (let round = 0; round < SIMULATION_COUNT; round++) {
    const cumulativeCounts = Array.from({ length: cohorts }, (_, cohort) => {
      const sums = [0];
      for (let person = 0; person < size; person++) sums.push(sums[person] + (random() < rate(cohort, person / size)));
      return sums;
    });
    const checks = Array.from({ length: 20 }, (_, checkIndex) => {
      const end = (size * (checkIndex + 1)) / 20;
      const splitIndex = Math.round((end * 2) / 3);
      const periods = cumulativeCounts.map((sums, cohort) => ({
        cohort: String(cohort),
        previous: { total: splitIndex, selected: sums[splitIndex] },
        recent: { total: end - splitIndex, selected: sums[end] - sums[splitIndex] },
      }));
      return findDrift(periods)?.length > 0;
    });
    alerts.last += checks.at(-1);
    alerts.any += checks.includes(true);
  }
  return { last: alerts.last / SIMULATION_COUNT, any: alerts.any / SIMULATION_COUNT };
}

test.for([
  ["equal rates", 200, 2, () => 0.3],
  ["equal, low rates", 1000, 2, () => 0.05],
  ["equal, high rates", 100, 2, () => 0.85],
  ["six cohorts", 400, 6, () => 0.3],
  ["a steady gap", 1000, 2, (cohort) => (cohort ? 0.2 : 0.4)],
  ["a bar that rises for all", 1000, 3, (cohort, progress) => (cohort ? 0.7 : 1) * (0.6 - progress / 2)],
])("the false positive rate is low with %s", async ([, size, cohorts, rate], { annotate }) => {
  const alerts = simulateAlertRates(size, cohorts, rate);
  await annotate(JSON.stringify(alerts));
  expect(alerts.last).toBeLessThan(0.01);
  expect(alerts.any).toBeLessThan(0.05);
});

test.for([
  [1000, 0.9],
  [200, 0.1],
])(
  "detects a ratio that halves in the last third, with %i applicants per cohort",
  async ([size, power], { annotate }) => {
    const alerts = simulateAlertRates(size, 2, (cohort, progress) => (cohort && progress > 2 / 3 ? 0.2 : 0.4));
    await annotate(JSON.stringify(alerts));
    expect(alerts.last).toBeGreaterThan(power);
  },
);

test("only the declining cohort is reported, and a small sample is not tested", () => {
  const periods = (cohort, selected, total = 200) => ({
    cohort,
    previous: { total: 400, selected: 200 },
    recent: { total, selected },
  });
  expect(findDrift([periods("a", 100), periods("b", 0), periods("c", 95)])).toEqual(["b"]);
  expect(findDrift([periods("a", 100), periods("b", 0, 19)])).toBeNull();
});
