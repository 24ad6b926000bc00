import type { DatedCell } from "./assess.ts";
import { computeDisclosure, type Disclosure } from "./disclosure.ts";
import { hasSmallDifference } from "./overlap.ts";

/** Counts for the applicants of one role and period who have the same cohort in every attribute. */
export interface Profile extends Omit<DatedCell, "cohort"> {
  /** One value per attribute, in attribute order. Null means "not stated". */
  cohorts: (string | null)[];
}

const EMPTY_DISCLOSURE: Disclosure = { overall: [], roles: new Map() };

/** Sums `profiles` into cells by role, period and the cohort at index `attribute`. */
export function toCells(profiles: Profile[], attribute: number): DatedCell[] {
  const cells = new Map<string, DatedCell>();
  for (const { roleId, recent, cohorts, total, selected, waiting } of profiles) {
    const cohort = cohorts[attribute] ?? null;
    const cell = cells.getOrInsert(`${roleId} ${recent} ${JSON.stringify(cohort)}`, {
      roleId,
      recent,
      cohort,
      total: 0,
      selected: 0,
      waiting: 0,
    });
    Object.assign(cell, {
      total: cell.total + total,
      selected: cell.selected + selected,
      waiting: cell.waiting + waiting,
    });
  }
  return [...cells.values()];
}

/**
 * Returns one disclosure per attribute. An attribute is suppressed if subtracting a preceding attribute's table would
 * isolate a small group. `previousDisclosures` are those of the round that selected these applicants.
 */
export function computeAttributeDisclosures(
  profiles: Profile[],
  attributeCount: number,
  previousDisclosures?: Disclosure[],
): Disclosure[] {
  const byRole = Map.groupBy(profiles, ({ roleId }) => roleId);
  const disclosures: Disclosure[] = [];
  for (let attribute = 0; attribute < attributeCount; attribute++) {
    const overlaps = (
      subset: Profile[],
      other: number,
      disclosed: string[] = [],
      otherDisclosed: string[] = [],
    ): boolean =>
      disclosed.length > 0 &&
      otherDisclosed.length > 0 &&
      hasSmallDifference(
        subset.map(({ cohorts, total }) => ({
          first: disclosed.find((cohort) => cohort === cohorts[attribute]) ?? null,
          second: otherDisclosed.find((cohort) => cohort === cohorts[other]) ?? null,
          total,
        })),
      );
    const cells = toCells(profiles, attribute);
    const standalone = computeDisclosure(cells, previousDisclosures?.[attribute]);
    const { overall } = standalone;
    if (disclosures.some((other, index) => overlaps(profiles, index, overall, other.overall))) {
      disclosures.push(EMPTY_DISCLOSURE);
      continue;
    }
    const allowed = Array.from(standalone.roles, ([id, disclosed]): [string, string[]] => {
      const roleProfiles = byRole.get(id) ?? [];
      return [
        id,
        disclosures.some((other, index) => overlaps(roleProfiles, index, disclosed, other.roles.get(id)))
          ? []
          : disclosed,
      ];
    });
    const { roles } = computeDisclosure(cells, { overall, roles: new Map(allowed) });
    // A reader can also derive the table of all roles minus the roles that both attributes disclose.
    const exposesRemainder = disclosures.some((other, index) => {
      const remainder = profiles.filter(
        ({ roleId }) => !(roles.get(roleId)?.length && other.roles.get(roleId)?.length),
      );
      return overlaps(remainder, index, overall, other.overall);
    });
    disclosures.push({ overall, roles: exposesRemainder ? new Map() : roles });
  }
  return disclosures;
}
