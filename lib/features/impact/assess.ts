import { type Cell, type Disclosure, MIN_GROUP_SIZE } from "./disclosure.ts";
import { findDrift } from "./drift.ts";
import { addCounts, type Comparison, compareCohorts } from "./statistics.ts";

/** Each role and cohort has one cell for recent outcomes and one for older outcomes. */
export interface DatedCell extends Cell {
  recent: boolean;
}

export interface Assessment {
  cohorts: Comparison[];
  /** The number of applicants with an outcome whose cohort is not stated or is suppressed. */
  others: number;
  /** True if suppression hides a ratio that is significantly under four-fifths. The cohort is not identified. */
  withheldGap: boolean;
  /**
   * Names of the drifting cohorts, without per-period counts, which could identify applicants. Null if the sample is
   * too small.
   */
  drifting: string[] | null;
}

/** Returns the metrics of one attribute that `disclosure` permits, for `roleId` or for all roles. */
export function computeAssessment(cells: DatedCell[], disclosure: Disclosure, roleId?: string): Assessment {
  const roleCells = cells.filter((cell) => !roleId || cell.roleId === roleId);
  const names = roleId ? (disclosure.roles.get(roleId) ?? []) : disclosure.overall;
  const groups = [...Map.groupBy(roleCells, ({ cohort }) => cohort)]
    .flatMap(([cohort, cohortCells]) => (cohort === null ? [] : { cohort, cohortCells, ...addCounts(cohortCells) }))
    .filter(({ total }) => total >= MIN_GROUP_SIZE)
    .sort((a, b) => a.cohort.localeCompare(b.cohort, "en", { numeric: true }));
  const disclosedGroups = groups.filter(({ cohort }) => names.includes(cohort));
  const cohorts = compareCohorts(disclosedGroups);
  const listAdverseCohorts = (comparisons: Comparison[]): string[] =>
    comparisons.filter(({ verdict }) => verdict === "under").map(({ cohort }) => cohort);
  return {
    cohorts,
    others: addCounts(roleCells).total - addCounts(disclosedGroups).total,
    withheldGap: listAdverseCohorts(compareCohorts(groups)).some(
      (cohort) => !listAdverseCohorts(cohorts).includes(cohort),
    ),
    drifting: findDrift(
      disclosedGroups.map(({ cohort, cohortCells }) => ({
        cohort,
        previous: addCounts(cohortCells.filter(({ recent }) => !recent)),
        recent: addCounts(cohortCells.filter(({ recent }) => recent)),
      })),
    ),
  };
}
