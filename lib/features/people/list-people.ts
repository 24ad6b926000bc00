import { type Actor, authorize } from "#lib/core/access/permissions";
import type { Access } from "#lib/core/auth/person";
import { isRestrictedToProvider, PASSWORD_PROVIDER_ID } from "#lib/core/auth/sign-on-only";
import { db } from "#lib/platform/db/client";
import type { Prisma } from "#lib/platform/db/generated/client";
import { describeAccess } from "./resolve-access.ts";

export interface Person extends Access {
  id: string;
  name: string;
  email: string;
  /** `needsLink`: they have no password and no usable link, as after the provider's settings are removed. */
  state: "active" | "invited" | "needsLink" | "deactivated";
  signOnOnly: boolean;
}

export const PERSON_INCLUDE = {
  companies: true,
  accounts: { where: { providerId: PASSWORD_PROVIDER_ID }, select: { id: true } },
} satisfies Prisma.UserInclude;
export type PersonRow = Prisma.UserGetPayload<{ include: typeof PERSON_INCLUDE }>;

/** True for an active person who has no password and may set one. */
export const needsLink = (user: PersonRow): boolean =>
  user.active && !user.accounts.length && !isRestrictedToProvider(user);

function getState(user: PersonRow & { invitations: { expiresAt: Date }[] }): Person["state"] {
  if (!user.active) return "deactivated";
  if (!needsLink(user)) return "active";
  return user.invitations.some(({ expiresAt }) => expiresAt > new Date()) ? "invited" : "needsLink";
}

export type Reader = Pick<Person, "id" | "name" | "email" | "role">;

export async function listPeople(actor: Actor | undefined): Promise<{ people: Person[]; companies: string[] }> {
  authorize(actor, "managePeople");
  const [users, companies] = await Promise.all([
    db.user.findMany({
      include: { ...PERSON_INCLUDE, invitations: { select: { expiresAt: true } } },
      orderBy: [{ role: "asc" }, { name: "asc" }],
    }),
    db.company.findMany({ orderBy: { name: "asc" } }),
  ]);
  return {
    people: users.map((user) => ({
      id: user.id,
      name: user.name,
      email: user.email,
      ...describeAccess(user),
      state: getState(user),
      signOnOnly: isRestrictedToProvider(user),
    })),
    companies: companies.length ? companies.map(({ name }) => name) : [""],
  };
}

/** Returns all active users, who can be assigned applicants. */
export async function listReaders(actor: Actor | undefined): Promise<Reader[]> {
  authorize(actor, "assign");
  return db.user.findMany({
    where: { active: true },
    select: { id: true, name: true, email: true, role: true },
    orderBy: [{ role: "desc" }, { name: "asc" }],
  });
}
