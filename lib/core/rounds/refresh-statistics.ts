import type { Prisma } from "#lib/platform/db/generated/client";

const BULK_ROW_COUNT = 2000;

/** After a bulk change to `rowCount` entries, updates the planner's statistics: lists open before autovacuum runs. */
export async function refreshStatistics(tx: Prisma.TransactionClient, rowCount: number): Promise<void> {
  if (rowCount >= BULK_ROW_COUNT) await tx.$executeRaw`ANALYZE (SKIP_LOCKED) "RoundEntry", "Assignment", "Decision"`;
}
