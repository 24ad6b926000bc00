import { lockCycle } from "#lib/core/applicants/lock-cycle";
import { listRounds, type Round } from "#lib/core/rounds/round";
import type { Cycle, Prisma } from "#lib/platform/db/generated/client";

/** Locks the cycle and its rounds until `tx` ends. It waits for ratings and decisions that are being written. */
export async function lockRounds(
  tx: Prisma.TransactionClient,
  cycleId: string,
): Promise<{ cycle: Cycle; rounds: Round[] }> {
  const cycle = await lockCycle(tx, cycleId);
  await tx.$executeRaw`SELECT FROM "Round" WHERE "cycleId" = ${cycleId}::uuid ORDER BY position FOR NO KEY UPDATE`;
  return { cycle, rounds: await listRounds(cycleId, tx) };
}
