import type { Application } from "#engines/essay/revision";
import type { Prisma } from "#lib/platform/db/generated/client";
import { buildQualifiedTitle } from "./companies.ts";

/**
 * Replaces former company names with current ones, and role titles with those from a merge, so that rows compare equal
 * to stored applicants. With `blankIsDefault`, a row with no company belongs to the default company.
 */
export async function applyFormerNames(
  tx: Prisma.TransactionClient,
  cycleId: string,
  applications: Application[],
  blankIsDefault = false,
): Promise<Application[]> {
  const aliases = await tx.companyAlias.findMany({
    include: { company: { include: { roles: { where: { cycleId }, select: { title: true } } } } },
  });
  const companies = new Map(
    aliases.map(({ name, company }) => [
      name,
      { name: company.name, titles: new Set(company.roles.map(({ title }) => title)) },
    ]),
  );
  return applications.map((application) => {
    const { company: formerName = "", role } = application;
    const company = formerName || blankIsDefault ? companies.get(formerName) : undefined;
    if (!company) return application;
    const qualifiedTitle = buildQualifiedTitle(role, formerName);
    return {
      ...application,
      company: company.name || undefined,
      role: company.titles.has(qualifiedTitle) ? qualifiedTitle : role,
    };
  });
}
