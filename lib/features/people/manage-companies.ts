import { z } from "zod";
import { normalizeText } from "#engines/essay/normalize-text";
import { type Actor, authorize } from "#lib/core/access/permissions";
import { writeAuditEvent } from "#lib/core/audit/audit";
import { lockPeopleAsAdmin } from "#lib/core/auth/lock-people";
import { LIMITS } from "#lib/core/intake/limits";
import { db } from "#lib/platform/db/client";
import type { Prisma } from "#lib/platform/db/generated/client";
import { createUserTextSchema } from "#lib/platform/db/text";
import { requireFound } from "#lib/platform/errors/require-found";
import { UserError } from "#lib/platform/errors/user-error";
import { findCompanies } from "./companies.ts";

/** Normalised like a table cell, so that imported names match. */
export const companyNameSchema = createUserTextSchema(LIMITS.labelCharacters).overwrite(normalizeText).min(1);
export const companyRenameSchema = z.object({ id: z.uuid(), name: companyNameSchema });
export type CompanyRename = z.infer<typeof companyRenameSchema>;

export interface CompanySummary {
  id: string;
  name: string;
  formerNames: string[];
  roleCount: number;
  recruiterCount: number;
}

export async function listCompanies(actor: Actor | undefined): Promise<CompanySummary[]> {
  authorize(actor, "managePeople");
  const companies = await db.company.findMany({
    include: { aliases: { orderBy: { name: "asc" } }, _count: { select: { roles: true, recruiters: true } } },
    orderBy: { name: "asc" },
  });
  return companies.map(({ id, name, aliases, _count }) => ({
    id,
    name,
    formerNames: aliases.map((alias) => alias.name),
    roleCount: _count.roles,
    recruiterCount: _count.recruiters,
  }));
}

async function assertNameFree(tx: Prisma.TransactionClient, name: string, ownerId?: string): Promise<void> {
  const owner = (await findCompanies(tx, [name], { ignoreCase: true })).get(name);
  if (!owner || owner.id === ownerId) return;
  throw new UserError(owner.name.toLowerCase() === name.toLowerCase() ? "companyExists" : "companyFormerName", {
    name,
  });
}

/** Stores `formerName` as an alias of `company`, and adds the current name to the cycles that list `formerName`. */
export async function recordFormerName(
  tx: Prisma.TransactionClient,
  formerName: string,
  company: { id: string; name: string },
): Promise<void> {
  const data = { name: formerName, companyId: company.id };
  await tx.companyAlias.upsert({ where: { name: formerName }, create: data, update: data });
  // The former name stays in the list, because existing essays use it.
  if (company.name)
    await tx.cycle.updateMany({
      where: { companies: { has: formerName }, NOT: { companies: { has: company.name } } },
      data: { companies: { push: company.name } },
    });
}

export async function addCompany(actor: Actor | undefined, name: string): Promise<string> {
  authorize(actor, "managePeople");
  return db.$transaction(async (tx) => {
    await lockPeopleAsAdmin(tx, actor);
    await assertNameFree(tx, name);
    const { id } = await tx.company.create({ data: { name } });
    await writeAuditEvent(actor, "changed", "company", { detail: { companyId: id, added: true } }, tx);
    return id;
  });
}

export async function renameCompany(actor: Actor | undefined, { id, name }: CompanyRename): Promise<void> {
  authorize(actor, "managePeople");
  await db.$transaction(async (tx) => {
    await lockCompanyCycles(tx, [id]);
    await lockPeopleAsAdmin(tx, actor);
    const former = requireFound(await tx.company.findUnique({ where: { id } }));
    if (former.name === name) return;
    await assertNameFree(tx, name, id);
    await tx.companyAlias.deleteMany({ where: { name } });
    await recordFormerName(tx, former.name, await tx.company.update({ where: { id }, data: { name } }));
    await writeAuditEvent(actor, "changed", "company", { detail: { companyId: id, renamed: true } }, tx);
  });
}

/** Deletes the alias `name`. A later import with that name creates a new company. */
export async function removeFormerName(actor: Actor | undefined, name: string): Promise<void> {
  authorize(actor, "managePeople");
  await db.$transaction(async (tx) => {
    await lockPeopleAsAdmin(tx, actor);
    const { companyId } = requireFound(await tx.companyAlias.findUnique({ where: { name } }));
    await tx.companyAlias.delete({ where: { name } });
    await writeAuditEvent(actor, "changed", "company", { detail: { companyId, formerNameRemoved: true } }, tx);
  });
}

/** Locks each cycle that has a role at these companies. Call it before `lockPeople`: it may wait for a long import. */
export async function lockCompanyCycles(tx: Prisma.TransactionClient, companyIds: string[]): Promise<void> {
  await tx.$executeRaw`
    SELECT FROM "Cycle" WHERE id IN (SELECT "cycleId" FROM "Role" WHERE "companyId" = ANY(${companyIds}::uuid[]))
    ORDER BY id FOR NO KEY UPDATE`;
}
