import type { Prisma } from "#lib/platform/db/generated/client";
import { UserError } from "#lib/platform/errors/user-error";

export async function assertNoActiveRun(tx: Prisma.TransactionClient, cycleId: string): Promise<void> {
  if (await tx.run.count({ where: { cycleId, status: { not: "finished" } } })) throw new UserError("runActive");
}
