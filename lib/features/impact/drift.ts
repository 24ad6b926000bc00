import { findHighestRateGroup, isUnderFourFifths, type SelectionCount } from "./statistics.ts";

export interface CohortPeriods {
  cohort: string;
  previous: SelectionCount;
  recent: SelectionCount;
}

const MIN_PERIOD_SIZE = 20;
const FALSE_POSITIVE_RATE = 0.01;

/**
 * Returns the cohorts whose recent impact ratio is under four-fifths and has fallen significantly, by a z-test on the
 * change in its logarithm. Returns null if fewer than two cohorts have `MIN_PERIOD_SIZE` outcomes in both periods.
 */
export function findDrift(cohorts: CohortPeriods[]): string[] | null {
  const tested = cohorts.filter(({ previous, recent }) => Math.min(previous.total, recent.total) >= MIN_PERIOD_SIZE);
  const reference = findHighestRateGroup(tested, ({ recent }) => recent);
  if (!reference || tested.length < 2) return null;
  // Bonferroni correction over all ordered pairs, since any cohort can be the reference. A normal tail is under
  // exp(-z²/2)/2.
  const threshold = Math.sqrt(2 * Math.log((tested.length * (tested.length - 1)) / (2 * FALSE_POSITIVE_RATE)));
  const baseline = computeLogRateChange(reference);
  return tested
    .filter((group) => {
      const { change, variance } = computeLogRateChange(group);
      const z = (baseline.change - change) / Math.sqrt(baseline.variance + variance);
      return z > threshold && isUnderFourFifths(group.recent, reference.recent);
    })
    .map(({ cohort }) => cohort);
}

/** Adds 0.5 to each outcome count, so that a rate of 0 or 1 has a finite logarithm and a non-zero variance. */
function computeLogRateChange({ previous, recent }: CohortPeriods): { change: number; variance: number } {
  const computeLogRate = ({ selected, total }: SelectionCount): number => Math.log((selected + 0.5) / (total + 1));
  const variance = ({ selected, total }: SelectionCount): number => 1 / (selected + 0.5) - 1 / (total + 1);
  return { change: computeLogRate(recent) - computeLogRate(previous), variance: variance(recent) + variance(previous) };
}
