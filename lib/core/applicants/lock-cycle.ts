import type { Cycle, Prisma } from "#lib/platform/db/generated/client";
import { requireFound } from "#lib/platform/errors/require-found";

/**
 * Locks the cycle's row until `tx` ends, which serialises changes to the cycle. Returns the current row, or throws
 * `notFound` if the cycle was deleted.
 */
export async function lockCycle(tx: Prisma.TransactionClient, cycleId: string): Promise<Cycle> {
  return requireFound(
    (await tx.$queryRaw<Cycle[]>`SELECT * FROM "Cycle" WHERE id = ${cycleId}::uuid FOR NO KEY UPDATE`)[0],
  );
}
