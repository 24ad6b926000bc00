import { z } from "zod";
import { type Actor, authorize } from "#lib/core/access/permissions";
import { writeAuditEvent } from "#lib/core/audit/audit";
import { issueLink, replaceLink } from "#lib/core/auth/links";
import { lockPeopleAsAdmin } from "#lib/core/auth/lock-people";
import { accessSchema } from "#lib/core/auth/person";
import { isRestrictedToProvider } from "#lib/core/auth/sign-on-only";
import { syncReviewerEntries } from "#lib/core/rounds/sync-entries";
import { db } from "#lib/platform/db/client";
import { requireFound } from "#lib/platform/errors/require-found";
import { UserError } from "#lib/platform/errors/user-error";
import { needsLink, PERSON_INCLUDE } from "./list-people.ts";
import { isSameAccess, joinCompanyIds, resolveAccess, setAccess } from "./resolve-access.ts";

export const personChangeSchema = z.object({
  id: z.string(),
  access: accessSchema.optional(),
  active: z.boolean().optional(),
});
export type PersonChange = z.infer<typeof personChangeSchema>;

/** Returns a new link if the access of a user who has not joined yet changed, and otherwise null. */
export async function updatePerson(
  actor: Actor | undefined,
  { id, access, active }: PersonChange,
): Promise<string | null> {
  authorize(actor, "managePeople");
  // Guarantees that at least one admin remains.
  if (id === actor.id) throw new UserError("notYourself");
  return db.$transaction(async (tx) => {
    await lockPeopleAsAdmin(tx, actor);
    requireFound(await tx.user.count({ where: { id } }));
    const revocations = active === false ? { sessions: { deleteMany: {} }, invitations: { deleteMany: {} } } : {};
    const user = await tx.user.update({ where: { id }, data: { active, ...revocations }, include: PERSON_INCLUDE });
    const newAccess = access && (await resolveAccess(tx, access, user.email));
    const detail = { personId: id, role: access?.role, companyIds: newAccess && joinCompanyIds(newAccess), active };
    await writeAuditEvent(actor, "changed", "person", { detail }, tx);
    if (active !== undefined) await syncReviewerEntries(tx, { id });
    if (!newAccess || isSameAccess(user, newAccess)) return null;
    await setAccess(tx, id, newAccess);
    return needsLink(user) ? issueLink(tx, id) : null;
  });
}

/**
 * Deletes the user's sessions and credentials, and returns a link that sets a password. Returns null for a user
 * restricted to the provider, whose next sign-on is matched by e-mail address again.
 */
export async function resetPassword(actor: Actor | undefined, id: string): Promise<string | null> {
  authorize(actor, "managePeople");
  if (id === actor.id) throw new UserError("notYourself");
  return db.$transaction(async (tx) => {
    await lockPeopleAsAdmin(tx, actor);
    const isSignOnOnly = isRestrictedToProvider(
      requireFound(await tx.user.findUnique({ where: { id, active: true } })),
    );
    const detail = { personId: id, [isSignOnOnly ? "signOnReset" : "passwordReset"]: true };
    await writeAuditEvent(actor, "changed", "person", { detail }, tx);
    if (!isSignOnOnly) return replaceLink(tx, id);
    await tx.user.update({ where: { id }, data: { sessions: { deleteMany: {} }, accounts: { deleteMany: {} } } });
    return null;
  });
}
