import { z } from "zod";
import { listRounds } from "#lib/core/rounds/round";
import { db } from "#lib/platform/db/client";
import type { Prisma } from "#lib/platform/db/generated/client";
import type { Assessment } from "./assess.ts";
import { ALL_ROLES, buildTables, type ImpactTables } from "./build-tables.ts";
import { listOutcomeKinds, recordOutcomes } from "./record-outcomes.ts";

export interface ImpactMetrics {
  /** The number of changed outcomes, across all roles, whose group is still too small to record. */
  pendingCount: number;
  /** True if all tables are suppressed, because they differ from another table by only a few applicants. */
  withheld?: boolean;
  attributes: (Assessment & { name: string })[];
}

const IMPACT_LOCK_KEY = 7015;
const TRANSACTION_OPTIONS = { timeout: 120_000 };
const EMPTY_ASSESSMENT: Assessment = { cohorts: [], others: 0, withheldGap: false, drifting: null };

/** The views that have ever disclosed metrics, by outcome kind: role ids and `ALL_ROLES`. */
const shownSchema = z.record(z.string(), z.array(z.string()));

/**
 * Serialises metric reads and cohort changes. It does not use the cycle's lock, which an import can hold for minutes.
 */
async function lockImpact(tx: Prisma.TransactionClient, cycleId: string): Promise<void> {
  await tx.$executeRaw`SELECT pg_advisory_xact_lock(${IMPACT_LOCK_KEY}::int, hashtext(${cycleId}::uuid::text))`;
}

/**
 * Call it after deleting cohort values. With none left, the next read counts every outcome, which discloses nothing to
 * the importer of the new values. Otherwise pending outcomes stay pending: they would disclose the remaining attributes.
 */
export async function resetSnapshot(tx: Prisma.TransactionClient, cycleId: string): Promise<void> {
  await lockImpact(tx, cycleId);
  if (await tx.cohort.findFirst({ where: { applicant: { cycleId } } })) {
    await tx.impactSnapshot.updateMany({ where: { cycleId }, data: { attributes: [] } });
    return;
  }
  await tx.impactSnapshot.deleteMany({ where: { cycleId } });
  await tx.impactRecord.deleteMany({ where: { applicant: { cycleId } } });
}

/**
 * Records the changes that are due, then returns the metrics by outcome kind, for `roleId` or for all roles. Returns
 * undefined if the cycle has no cohort data.
 */
export function loadImpactMetrics(
  cycleId: string,
  roleId = ALL_ROLES,
): Promise<Map<string, ImpactMetrics> | undefined> {
  return db.$transaction(async (tx) => {
    await lockImpact(tx, cycleId);
    const stored = await tx.impactSnapshot.findUnique({ where: { cycleId } });
    const attributes = stored?.attributes.length ? stored.attributes : await listAttributes(tx, cycleId);
    if (!attributes.length) return undefined;

    const kinds = listOutcomeKinds(await listRounds(cycleId, tx));
    const shown = new Map(Object.entries(shownSchema.parse(stored?.shown ?? {})));
    const pendingCounts = new Map<string, number>();
    let isStale = !stored?.attributes.length;
    for (const kind of kinds) {
      const shownRoleIds = shown.get(kind.key)?.filter((id) => id !== ALL_ROLES);
      const { recordedCount, pendingCount } = await recordOutcomes(tx, cycleId, kind, shownRoleIds);
      pendingCounts.set(kind.key, pendingCount);
      isStale ||= recordedCount > 0;
    }
    // The tables are stored, so that an erasure alone does not change any metric.
    const tables = isStale
      ? await buildTables(tx, cycleId, kinds, attributes)
      : (stored?.tables as object as Record<string, ImpactTables | null>);
    if (isStale) {
      for (const { key: kind } of kinds) {
        const views = Object.entries(tables[kind] ?? {}).filter(([, view]) =>
          view.some(({ cohorts }) => cohorts.length),
        );
        if (views.length) shown.set(kind, [...new Set([...(shown.get(kind) ?? []), ...views.map(([id]) => id)])]);
      }
      const data = { attributes, shown: Object.fromEntries(shown), tables: tables as object };
      await tx.impactSnapshot.upsert({ where: { cycleId }, create: { cycleId, ...data }, update: data });
    }
    const toMetrics = (kind: string): ImpactMetrics => ({
      pendingCount: pendingCounts.get(kind) ?? 0,
      ...(tables[kind] !== null
        ? {
            attributes: attributes.map((name, index) => ({
              name,
              ...(tables[kind]?.[roleId]?.[index] ?? EMPTY_ASSESSMENT),
            })),
          }
        : { attributes: [], withheld: true }),
    });
    return new Map(kinds.map(({ key }) => [key, toMetrics(key)]));
  }, TRANSACTION_OPTIONS);
}

async function listAttributes(tx: Prisma.TransactionClient, cycleId: string): Promise<string[]> {
  const rows = await tx.$queryRaw<{ attribute: string }[]>`
    SELECT DISTINCT attribute FROM "Cohort" JOIN "Applicant" a ON a.id = "applicantId"
    WHERE a."cycleId" = ${cycleId}::uuid ORDER BY attribute`;
  return rows.map(({ attribute }) => attribute);
}
