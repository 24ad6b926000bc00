/** Of `total` applicants, `selected` had the favourable outcome. */
export interface SelectionCount {
  total: number;
  selected: number;
}

/** A point estimate with its 95% confidence interval. */
export interface Estimate {
  value: number;
  low: number;
  high: number;
}

export interface Comparison extends SelectionCount {
  cohort: string;
  rate: Estimate;
  /** Null for the reference cohort. */
  ratio: Estimate | null;
  /**
   * `under`: the whole interval is below four-fifths. `uncertain`: the ratio is below it, but the upper bound is not.
   */
  verdict: "reference" | "within" | "uncertain" | "under";
}

export const FOUR_FIFTHS = 0.8;
export const Z_95 = 1.959964;

export const addCounts = (counts: SelectionCount[]): SelectionCount => ({
  total: counts.reduce((sum, { total }) => sum + total, 0),
  selected: counts.reduce((sum, { selected }) => sum + selected, 0),
});

const computeRate = ({ selected, total }: SelectionCount): number => selected / total;

export const findHighestRateGroup = <T>(groups: T[], getCount: (group: T) => SelectionCount): T | undefined =>
  groups.toSorted(
    (a, b) => computeRate(getCount(b)) - computeRate(getCount(a)) || getCount(b).total - getCount(a).total,
  )[0];

/** Uses integer arithmetic, so that a ratio of exactly four-fifths is never rounded down. */
export const isUnderFourFifths = (group: SelectionCount, reference: SelectionCount): boolean =>
  5 * group.selected * reference.total < 4 * reference.selected * group.total;

/** Returns the selection rate with its Wilson score interval. */
export function estimateRate({ selected, total }: SelectionCount): Estimate {
  const centre = (selected + Z_95 ** 2 / 2) / (total + Z_95 ** 2);
  const halfWidth = (Z_95 * Math.sqrt((selected * (total - selected)) / total + Z_95 ** 2 / 4)) / (total + Z_95 ** 2);
  return { value: selected / total, low: Math.max(0, centre - halfWidth), high: Math.min(1, centre + halfWidth) };
}

/**
 * Returns the rate ratio with its Koopman score interval: the ratios that a chi-squared test would not reject. The rate
 * of `reference` must be above 0.
 */
export function estimateRatio(group: SelectionCount, reference: SelectionCount): Estimate {
  const value = computeRate(group) / computeRate(reference);
  const bisectBound = (outside: number): number => {
    let inside = value;
    for (let step = 0; step < 60; step++) {
      const middle = (inside + outside) / 2;
      if (computeScoreStatistic(group, reference, middle) > Z_95 ** 2) outside = middle;
      else inside = middle;
    }
    return inside;
  };
  return { value, low: value && bisectBound(0), high: bisectBound(1e7) };
}

function computeScoreStatistic(group: SelectionCount, reference: SelectionCount, ratio: number): number {
  // The maximum-likelihood rates constrained to `ratio` are the solution of a quadratic equation.
  const { total, selected } = addCounts([group, reference]);
  const linear = ratio * (group.total + reference.selected) + group.selected + reference.total;
  const base = (2 * selected) / (linear + Math.sqrt(Math.max(0, linear ** 2 - 4 * ratio * total * selected)));
  const variance =
    (ratio * base * (1 - ratio * base)) / group.total + (ratio ** 2 * base * (1 - base)) / reference.total;
  return (computeRate(group) - ratio * computeRate(reference)) ** 2 / variance;
}

/** Compares each cohort with the one that has the highest selection rate. Returns [] if no applicant was selected. */
export function compareCohorts(cohorts: (SelectionCount & { cohort: string })[]): Comparison[] {
  const reference = findHighestRateGroup(cohorts, (cohort) => cohort);
  if (!reference?.selected) return [];
  return cohorts.map((group) => {
    const { cohort, total, selected } = group;
    const metrics = { cohort, total, selected, rate: estimateRate(group) };
    if (group === reference) return { ...metrics, ratio: null, verdict: "reference" };
    const ratio = estimateRatio(group, reference);
    if (!isUnderFourFifths(group, reference)) return { ...metrics, ratio, verdict: "within" };
    return { ...metrics, ratio, verdict: ratio.high < FOUR_FIFTHS ? "under" : "uncertain" };
  });
}
