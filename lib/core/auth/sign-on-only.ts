import { db } from "#lib/platform/db/client";
import type { User } from "#lib/platform/db/generated/client";
import { readSettings } from "#lib/platform/settings/settings";
import { lockPeople } from "./lock-people.ts";

export const PASSWORD_PROVIDER_ID = "credential";

export const hasProvider = (): boolean => Boolean(readSettings().OIDC_ISSUER);

/** True if the user may neither use nor set a password. Always false when no provider is configured. */
export const isRestrictedToProvider = ({ signOnOnly }: Pick<User, "signOnOnly">): boolean =>
  signOnOnly && hasProvider();

/** Deletes the user's password, links and password sessions. Runs at each single sign-on. */
export async function disablePasswordSignIn(userId: string): Promise<void> {
  await db.$transaction(async (tx) => {
    await lockPeople(tx);
    await tx.user.update({ where: { id: userId }, data: { signOnOnly: true, invitations: { deleteMany: {} } } });
    const { count } = await tx.account.deleteMany({ where: { userId, providerId: PASSWORD_PROVIDER_ID } });
    if (count) await tx.session.deleteMany({ where: { userId } });
  });
}

/**
 * Calls `disablePasswordSignIn` for linked users who still have a password. It runs at start-up instead of in a
 * migration, because they need that password on a server with no provider configured.
 */
export async function deleteLinkedPasswords(): Promise<void> {
  if (!hasProvider()) return;
  const where = { signOnOnly: true, accounts: { some: { providerId: PASSWORD_PROVIDER_ID } } };
  for (const { id } of await db.user.findMany({ where, select: { id: true } })) await disablePasswordSignIn(id);
}
