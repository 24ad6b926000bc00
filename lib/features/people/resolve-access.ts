import type { Access } from "#lib/core/auth/person";
import { syncReviewerEntries } from "#lib/core/rounds/sync-entries";
import type { Company, Prisma, UserRole } from "#lib/platform/db/generated/client";
import { UserError } from "#lib/platform/errors/user-error";
import { findCompanies } from "./companies.ts";

export interface StoredAccess {
  role: UserRole;
  companies: Company[];
}

/** Looks up the companies by name. Throws `unknownCompany`, or `recruiterNeedsCompany` for a recruiter with none. */
export async function resolveAccess(
  tx: Prisma.TransactionClient,
  { role, companies }: Access,
  email: string,
): Promise<StoredAccess> {
  if (role !== "recruiter") return { role, companies: [] };
  // Recruiters can be invited before the first import has created the default company.
  if (companies.includes("") && !(await tx.company.count()))
    await tx.company.createMany({ data: { name: "" }, skipDuplicates: true });
  const known = await findCompanies(tx, companies, { ignoreCase: true });
  const unknownName = companies.find((name) => !known.has(name));
  if (!companies.length || unknownName === "") throw new UserError("recruiterNeedsCompany", { email });
  if (unknownName) throw new UserError("unknownCompany", { name: unknownName });
  return { role, companies: [...new Map(known.values().map((company) => [company.id, company])).values()] };
}

export const describeAccess = ({ role, companies }: StoredAccess): Access => ({
  role,
  companies: companies.map(({ name }) => name).sort(),
});

/** Returns the companies as an audit event stores them. */
export const joinCompanyIds = ({ companies }: StoredAccess): string => companies.map(({ id }) => id).join();

export const isSameAccess = (first: StoredAccess, second: StoredAccess): boolean =>
  JSON.stringify(describeAccess(first)) === JSON.stringify(describeAccess(second));

/**
 * Sets a user's role and companies, and revokes their links, which were issued for the previous access. Change access
 * only here.
 */
export async function setAccess(
  tx: Prisma.TransactionClient,
  id: string,
  { role, companies }: StoredAccess,
): Promise<void> {
  await tx.user.update({
    where: { id },
    data: {
      role,
      companies: { set: companies.map((company) => ({ id: company.id })) },
      invitations: { deleteMany: {} },
    },
  });
  await syncReviewerEntries(tx, { id });
}
