import { hash, randomBytes } from "node:crypto";
import { hashPassword } from "better-auth/crypto";
import { z } from "zod";
import { writeAuditEvent } from "#lib/core/audit/audit";
import { syncReviewerEntries } from "#lib/core/rounds/sync-entries";
import { db } from "#lib/platform/db/client";
import type { Prisma } from "#lib/platform/db/generated/client";
import { UserError } from "#lib/platform/errors/user-error";
import { getPublicUrl, readSettings } from "#lib/platform/settings/settings";
import { lockPeople } from "./lock-people.ts";
import { emailSchema, nameSchema, passwordSchema } from "./person.ts";
import { isRestrictedToProvider, PASSWORD_PROVIDER_ID } from "./sign-on-only.ts";
import { resetAttempts } from "./throttle.ts";

const LIFETIME_DAYS = 14;

export const acceptLinkSchema = z.object({
  token: z.string(),
  name: nameSchema,
  email: emailSchema,
  password: passwordSchema,
});

const buildValidLinkFilter = (token: string): Prisma.InvitationWhereInput => ({
  tokenHash: hash("sha256", token),
  expiresAt: { gt: new Date() },
});

export const hasUsers = async (): Promise<boolean> => (await db.user.count({ take: 1 })) > 0;

/**
 * Returns a single-use link that sets a password, and revokes previous links. With a null `userId` it creates the first
 * admin.
 */
export async function issueLink(tx: Prisma.TransactionClient, userId: string | null): Promise<string> {
  const token = randomBytes(24).toString("base64url");
  await tx.invitation.deleteMany({ where: { userId } });
  await tx.invitation.create({
    data: { tokenHash: hash("sha256", token), userId, expiresAt: new Date(Date.now() + LIFETIME_DAYS * 86_400_000) },
  });
  return `${getPublicUrl(readSettings())}/setup?token=${token}`;
}

/** Deletes the user's password, links, sessions and provider account, and returns a new link. */
export async function replaceLink(tx: Prisma.TransactionClient, userId: string): Promise<string> {
  const deleteAll = { deleteMany: {} };
  await tx.user.update({
    where: { id: userId },
    data: { signOnOnly: false, sessions: deleteAll, accounts: deleteAll },
  });
  return issueLink(tx, userId);
}

export async function issueFirstAdminLink(): Promise<string | undefined> {
  if (await hasUsers()) return undefined;
  return issueLink(db, null);
}

/** Makes the user with `email` an active admin and returns a password link. For the CLI. Throws `noSuchPerson`. */
export function recoverAdmin(email: string): Promise<string> {
  return db.$transaction(async (tx) => {
    await lockPeople(tx);
    const [user] = await tx.user.updateManyAndReturn({
      where: { email: email.trim().toLowerCase() },
      data: { role: "admin", active: true },
    });
    if (!user) throw new UserError("noSuchPerson", { email });
    await tx.user.update({ where: { id: user.id }, data: { companies: { set: [] } } });
    await syncReviewerEntries(tx, { id: user.id });
    await writeAuditEvent(
      { via: "cli" },
      "changed",
      "person",
      { detail: { personId: user.id, role: "admin", passwordReset: true } },
      tx,
    );
    return replaceLink(tx, user.id);
  });
}

export function readLink(token: string): Promise<{ user: { name: string; email: string } | null } | null> {
  return db.invitation.findFirst({
    where: buildValidLinkFilter(token),
    select: { user: { select: { name: true, email: true } } },
  });
}

/**
 * Sets the password and returns the sign-in e-mail address, which an invited user cannot change. Throws `linkExpired`.
 */
export async function acceptLink({ token, name, email, password }: z.infer<typeof acceptLinkSchema>): Promise<string> {
  // Hashing is slow, so it is done outside the lock, and never for an invalid token.
  if (!(await readLink(token))) throw new UserError("linkExpired");
  const passwordHash = await hashPassword(password);
  const user = await db.$transaction(async (tx) => {
    await lockPeople(tx);
    const link = await tx.invitation.findFirst({ where: buildValidLinkFilter(token), include: { user: true } });
    if (!link || (link.user ? isRestrictedToProvider(link.user) : await tx.user.count()))
      throw new UserError("linkExpired");
    await tx.invitation.deleteMany({ where: { userId: link.userId } });
    const person = link.userId
      ? await tx.user.update({ where: { id: link.userId }, data: { name, emailVerified: true, signOnOnly: false } })
      : await tx.user.create({ data: { name, email, emailVerified: true, role: "admin" } });
    await tx.account.create({
      data: {
        userId: person.id,
        accountId: person.id,
        providerId: PASSWORD_PROVIDER_ID,
        password: passwordHash,
      },
    });
    await writeAuditEvent(person, "changed", "person", { detail: { personId: person.id, passwordSet: true } }, tx);
    return person;
  });
  await resetAttempts(user.email, "all");
  return user.email;
}
