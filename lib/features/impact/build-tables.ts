import type { Prisma } from "#lib/platform/db/generated/client";
import { type Assessment, computeAssessment } from "./assess.ts";
import { computeAttributeDisclosures, type Profile, toCells } from "./disclose-attributes.ts";
import { type Disclosure, MIN_GROUP_SIZE } from "./disclosure.ts";
import { type OutcomeKind, SUGGESTIONS } from "./record-outcomes.ts";

export const ALL_ROLES = "all";

/** One assessment per attribute, keyed by role id or `ALL_ROLES`. A role with no outcomes has no key. */
export type ImpactTables = Record<string, Assessment[]>;

/**
 * Builds all disclosable tables from the recorded outcomes. `suggestions` is null if it must be suppressed entirely.
 */
export async function buildTables(
  tx: Prisma.TransactionClient,
  cycleId: string,
  kinds: OutcomeKind[],
  attributes: string[],
): Promise<Record<string, ImpactTables | null>> {
  async function buildOutcomeTables(
    kind: OutcomeKind,
    previousDisclosures?: Disclosure[],
  ): Promise<{ tables: ImpactTables; disclosures: Disclosure[] }> {
    const profiles = await countProfiles(tx, cycleId, kind, attributes);
    const disclosures = computeAttributeDisclosures(profiles, attributes.length, previousDisclosures);
    const assessView = (subset: Profile[], roleId?: string): Assessment[] =>
      disclosures.map((disclosure, attribute) => computeAssessment(toCells(subset, attribute), disclosure, roleId));
    const roles = Array.from(
      Map.groupBy(profiles, ({ roleId }) => roleId),
      ([id, roleProfiles]) => [id, assessView(roleProfiles, id)],
    );
    return { disclosures, tables: { [ALL_ROLES]: assessView(profiles), ...Object.fromEntries(roles) } };
  }
  const tablesByKind: Record<string, ImpactTables | null> = {};
  let previousDisclosures: Disclosure[] | undefined;
  for (const kind of kinds) {
    const isSuppressed = kind.key === SUGGESTIONS && (await hasFewOverruled(tx, cycleId, kinds[0]?.key ?? ""));
    const built = isSuppressed
      ? null
      : await buildOutcomeTables(kind, kind.previousKey ? previousDisclosures : undefined);
    tablesByKind[kind.key] = built?.tables ?? null;
    previousDisclosures = built?.disclosures;
  }
  return tablesByKind;
}

/**
 * Whether, in some role, suggestion and decision differ for fewer than `MIN_GROUP_SIZE` applicants, but at least one.
 * Readers know who those are, so subtracting the two tables would reveal their cohorts.
 */
async function hasFewOverruled(tx: Prisma.TransactionClient, cycleId: string, firstKey: string): Promise<boolean> {
  const roles = await tx.$queryRaw<unknown[]>`
    SELECT 1 FROM "Applicant" a
      LEFT JOIN "ImpactRecord" d ON d."applicantId" = a.id AND d.kind = ${firstKey}
      LEFT JOIN "ImpactRecord" s ON s."applicantId" = a.id AND s.kind = ${SUGGESTIONS}
    WHERE "cycleId" = ${cycleId}::uuid GROUP BY a."roleId"
    HAVING count(*) FILTER (WHERE d.selected IS DISTINCT FROM s.selected) BETWEEN 1 AND ${MIN_GROUP_SIZE - 1}`;
  return roles.length > 0;
}

/**
 * Counts outcomes by role, period and cohorts. The recent period is the latest third of the round's decisions;
 * decisions with the same timestamp are in the same period.
 */
function countProfiles(
  tx: Prisma.TransactionClient,
  cycleId: string,
  { key, roundId, previousKey }: OutcomeKind,
  attributes: string[],
): Promise<Profile[]> {
  const hasPrevious = previousKey !== undefined;
  return tx.$queryRaw<Profile[]>`
    WITH person AS MATERIALIZED (
      SELECT coalesce(r."roleId", d."roleId") AS "roleId", r.selected,
        ${hasPrevious} AND coalesce(d.selected, false) = (r.selected IS NULL) AS waiting,
        (SELECT max("createdAt") FROM "Decision" WHERE "applicantId" = r."applicantId" AND "roundId" = ${roundId}::uuid) AS at,
        (SELECT jsonb_object_agg(attribute, value) FROM "Cohort" WHERE "applicantId" = a.id) AS stated
      FROM "Applicant" a
        LEFT JOIN "ImpactRecord" r ON r."applicantId" = a.id AND r.kind = ${key}
        LEFT JOIN "ImpactRecord" d ON d."applicantId" = a.id AND d.kind = ${previousKey ?? null}
      WHERE "cycleId" = ${cycleId}::uuid AND (r.selected IS NOT NULL OR ${hasPrevious} AND d.selected)
    ), cut AS MATERIALIZED (
      SELECT min(at) AS first, percentile_disc(2 / 3.0) WITHIN GROUP (ORDER BY at) AS late FROM person
    )
    SELECT "roleId", coalesce(at >= late AND at > first, false) AS recent,
      (SELECT jsonb_agg(stated -> name ORDER BY index) FROM unnest(${attributes}::text[]) WITH ORDINALITY named (name, index)) AS cohorts,
      count(selected)::int AS total, count(*) FILTER (WHERE selected)::int AS selected, count(*) FILTER (WHERE waiting)::int AS waiting
    FROM person CROSS JOIN cut GROUP BY 1, 2, stated`;
}
