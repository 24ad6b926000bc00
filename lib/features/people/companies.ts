import type { Prisma } from "#lib/platform/db/generated/client";

type CompanyRef = { id: string; name: string };

/** Returns the company for each of `names`, by current or former name. Unknown names are omitted. */
export async function findCompanies(
  tx: Prisma.TransactionClient,
  names: string[],
  { ignoreCase = false } = {},
): Promise<Map<string, CompanyRef>> {
  const where = { name: { in: [...new Set(names)], mode: ignoreCase ? ("insensitive" as const) : undefined } };
  const aliases = await tx.companyAlias.findMany({ where, include: { company: true } });
  const companies = await tx.company.findMany({ where });
  const entries = [
    ...aliases.map(({ name, company }) => [name, company] as const),
    ...companies.map((company) => [company.name, company] as const),
  ];
  if (!ignoreCase) return new Map(entries);
  const byName = new Map([...entries.map(([name, company]) => [name.toLowerCase(), company] as const), ...entries]);
  return new Map(
    names.flatMap((name) => {
      const company = byName.get(name) ?? byName.get(name.toLowerCase());
      return company ? [[name, company]] : [];
    }),
  );
}

/**
 * Returns the company id for each of `names`, creating unknown companies. A former name resolves to its current
 * company.
 */
export async function findOrCreateCompanies(
  tx: Prisma.TransactionClient,
  names: string[],
): Promise<Map<string, string>> {
  const known = await findCompanies(tx, names);
  const unknownNames = [...new Set(names)].filter((name) => !known.has(name)).sort();
  await tx.company.createMany({ data: unknownNames.map((name) => ({ name })), skipDuplicates: true });
  return new Map(Array.from(await findCompanies(tx, names), ([name, { id }]) => [name, id]));
}

/** Returns the title for a role that a merge cannot combine with another of the same title. */
export const buildQualifiedTitle = (title: string, companyName: string): string =>
  `${title} (${companyName || "default"})`;
