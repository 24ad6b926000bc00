import { hashPassword, verifyPassword } from "better-auth/crypto";
import { z } from "zod";
import { writeAuditEvent } from "#lib/core/audit/audit";
import { db } from "#lib/platform/db/client";
import { UserError } from "#lib/platform/errors/user-error";
import { findSession, MAX_ATTEMPTS_PER_ACCOUNT } from "./auth.ts";
import { lockPeople } from "./lock-people.ts";
import { passwordSchema } from "./person.ts";
import { isRestrictedToProvider, PASSWORD_PROVIDER_ID } from "./sign-on-only.ts";
import { countAttempt, resetAttempts } from "./throttle.ts";

export const passwordChangeSchema = z.object({ currentPassword: z.string().max(128), newPassword: passwordSchema });
export type PasswordChange = z.infer<typeof passwordChangeSchema>;

export async function hasPassword(userId: string): Promise<boolean> {
  return (await db.account.count({ where: { userId, providerId: PASSWORD_PROVIDER_ID } })) > 0;
}

/**
 * Changes the password of the user signed in by `headers` and revokes their other sessions. Returns the revoked count.
 */
export async function updatePassword(
  { currentPassword, newPassword }: PasswordChange,
  headers: Headers,
): Promise<number> {
  const session = await findSession(headers);
  const user = session && (await db.user.findUnique({ where: { id: session.userId, active: true } }));
  if (!session || !user) throw new UserError("signedOut");
  const account = await db.account.findFirst({ where: { userId: user.id, providerId: PASSWORD_PROVIDER_ID } });
  if (!account?.password || isRestrictedToProvider(user)) throw new UserError("signOnOnly");
  // Shares the sign-in counter, so that a session allows no extra attempts.
  await countAttempt(user.email, MAX_ATTEMPTS_PER_ACCOUNT);
  if (!(await verifyPassword({ hash: account.password, password: currentPassword })))
    throw new UserError("wrongCurrentPassword");
  await resetAttempts(user.email, "all");
  const password = await hashPassword(newPassword);

  return db.$transaction(async (tx) => {
    await lockPeople(tx);
    const updated = await tx.account.updateMany({
      where: { id: account.id, password: account.password },
      data: { password },
    });
    if (!updated.count) throw new UserError("changedMeanwhile");
    const { count } = await tx.session.deleteMany({ where: { userId: user.id, id: { not: session.id } } });
    await writeAuditEvent(user, "changed", "person", { detail: { personId: user.id, passwordChanged: true } }, tx);
    return count;
  });
}
