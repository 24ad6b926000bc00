import { type Actor, can } from "#lib/core/access/permissions";
import type { Prisma } from "#lib/platform/db/generated/client";
import { UserError } from "#lib/platform/errors/user-error";

const PEOPLE_LOCK_ID = 7003;

/** Serialises changes to people, their credentials and companies, until `tx` ends. */
export async function lockPeople(tx: Prisma.TransactionClient): Promise<void> {
  await tx.$executeRaw`SELECT pg_advisory_xact_lock(${PEOPLE_LOCK_ID})`;
}

/**
 * Calls `lockPeople`, then throws `forbidden` unless the actor is still an admin. This stops two admins demoting each
 * other.
 */
export async function lockPeopleAsAdmin(tx: Prisma.TransactionClient, { id }: Actor): Promise<void> {
  await lockPeople(tx);
  const user = await tx.user.findUnique({ where: { id, active: true } });
  if (!user || !can(user, "managePeople")) throw new UserError("forbidden");
}
