import { addCounts, type SelectionCount } from "./statistics.ts";

export const MIN_GROUP_SIZE = 10;

/** Counts for one cohort in one role. A null `cohort` means "not stated". */
export interface Cell extends SelectionCount {
  roleId: string;
  cohort: string | null;
  /**
   * The number selected in the previous round with no outcome in this one. It is the difference between the two rounds'
   * tables.
   */
  waiting: number;
}

/** The cohorts whose metrics may be disclosed, for all roles combined and per role id. */
export interface Disclosure {
  overall: string[];
  roles: Map<string, string[]>;
}

/** Readers know each applicant's outcome, so a rate of 0% or 100% would reveal who is not in the cohort. */
const isSafe = ({ total, selected }: SelectionCount): boolean =>
  total >= MIN_GROUP_SIZE && selected > 0 && selected < total;

const sumCohort = (cells: Cell[], cohort: string): SelectionCount =>
  addCounts(cells.filter((cell) => cell.cohort === cohort));

/**
 * Returns the cohorts that are safe to disclose to a reader who knows every role's totals and opens every view. Cohorts
 * that are suppressed in `previous`, the preceding round's disclosure, stay suppressed.
 */
export function computeDisclosure(cells: Cell[], previous?: Disclosure): Disclosure {
  const overall = findDisclosableCohorts(cells, previous?.overall);
  const roles = [...Map.groupBy(cells, ({ roleId }) => roleId)]
    .map(([id, groupCells]) => {
      const allowed = overall.filter((cohort) => !previous || previous.roles.get(id)?.includes(cohort));
      return {
        id,
        groupCells,
        size: addCounts(groupCells).total,
        disclosed: findDisclosableCohorts(groupCells, allowed),
      };
    })
    .sort((a, b) => a.size - b.size || a.id.localeCompare(b.id));

  // The overall table minus the disclosed roles gives the sum of the suppressed cells. So whole roles are suppressed,
  // smallest first, until their combined count is safe for every cohort.
  if (roles.some(({ disclosed }) => disclosed.length < overall.length))
    for (const role of roles) {
      if (!role.disclosed.length) continue;
      const suppressedCells = roles.flatMap(({ groupCells, disclosed }) => (disclosed.length ? [] : groupCells));
      if (isWaitingGroupSafe(suppressedCells) && overall.every((cohort) => isSafe(sumCohort(suppressedCells, cohort))))
        break;
      role.disclosed = [];
    }
  return { overall, roles: new Map(roles.map(({ id, disclosed }) => [id, disclosed])) };
}

/**
 * Returns the `allowed` cohorts that are safe to disclose. The total minus those cohorts gives the remainder, so the
 * smallest cohorts are also suppressed until the remainder is safe.
 */
function findDisclosableCohorts(cells: Cell[], allowed?: string[]): string[] {
  if (!isWaitingGroupSafe(cells)) return [];
  const groups = [...Map.groupBy(cells, ({ cohort }) => cohort)]
    .map(([cohort, groupCells]) => ({ cohort, ...addCounts(groupCells) }))
    .filter(({ total }) => total > 0);
  const disclosed = groups
    .flatMap(({ cohort, ...count }) =>
      cohort !== null && isSafe(count) && (allowed?.includes(cohort) ?? true) ? { cohort, ...count } : [],
    )
    .sort((a, b) => b.total - a.total || a.cohort.localeCompare(b.cohort))
    .map(({ cohort }) => cohort);
  // A single cohort has no ratio and might include every applicant, so at least two are required.
  for (; disclosed.length > 1; disclosed.pop()) {
    const remainder = groups.filter(({ cohort }) => cohort === null || !disclosed.includes(cohort));
    if (remainder.every(({ cohort }) => cohort === null) || (remainder.length > 1 && isSafe(addCounts(remainder))))
      return disclosed;
  }
  return [];
}

function isWaitingGroupSafe(cells: Cell[]): boolean {
  const waiting = cells.filter(({ waiting }) => waiting > 0);
  const waitingCount = waiting.reduce((sum, cell) => sum + cell.waiting, 0);
  return !waitingCount || (waitingCount >= MIN_GROUP_SIZE && new Set(waiting.map(({ cohort }) => cohort)).size > 1);
}
