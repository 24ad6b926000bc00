import { z } from "zod";
import { type Actor, authorize } from "#lib/core/access/permissions";
import { writeAuditEvent } from "#lib/core/audit/audit";
import { lockPeopleAsAdmin } from "#lib/core/auth/lock-people";
import { syncMatchingEntries, syncReviewerEntries } from "#lib/core/rounds/sync-entries";
import { db } from "#lib/platform/db/client";
import type { Company, Prisma, Role } from "#lib/platform/db/generated/client";
import { requireFound } from "#lib/platform/errors/require-found";
import { UserError } from "#lib/platform/errors/user-error";
import { buildQualifiedTitle } from "./companies.ts";
import { lockCompanyCycles, recordFormerName } from "./manage-companies.ts";

export const companyMergeSchema = z.object({ sourceId: z.uuid(), targetId: z.uuid() });
export type CompanyMerge = z.infer<typeof companyMergeSchema>;

export interface MergeSummary {
  roleCount: number;
  applicantCount: number;
  precedentCount: number;
  /** The number of recruiters of only one of the two companies, who gain access to the other's applicants. */
  recruiterCount: number;
  /** The number of those recruiters' unused links, which are revoked. */
  linkCount: number;
  /** The number of roles combined with a target role of the same title and cycle. */
  combinedRoleCount: number;
  /** The new titles of the roles that cannot be combined, because either has screening criteria. */
  retitledRoles: string[];
}

interface MergePlan {
  source: Company;
  target: Company;
  combined: { role: Role; retainedRole: Role }[];
  retitled: { id: string; title: string }[];
  recruiterIds: string[];
  summary: MergeSummary;
}

async function planMerge(tx: Prisma.TransactionClient, { sourceId, targetId }: CompanyMerge): Promise<MergePlan> {
  if (sourceId === targetId) throw new UserError("invalidInput");
  const include = { roles: { include: { _count: { select: { rubrics: true, applicants: true } } } }, recruiters: true };
  const source = requireFound(await tx.company.findUnique({ where: { id: sourceId }, include }));
  const target = requireFound(await tx.company.findUnique({ where: { id: targetId }, include }));
  const targetRoles = new Map(target.roles.map((role) => [role.cycleId + role.title, role]));
  const usedKeys = new Set([...source.roles, ...target.roles].map(({ cycleId, title }) => cycleId + title));

  const combined: MergePlan["combined"] = [];
  const retitled: MergePlan["retitled"] = [];
  for (const role of source.roles) {
    const targetRole = targetRoles.get(role.cycleId + role.title);
    if (!targetRole) continue;
    // Criteria are append-only and belong to one role, and stored findings refer to them.
    if (role._count.rubrics + targetRole._count.rubrics === 0)
      // The larger role is retained, because each moved applicant is rewritten.
      combined.push(
        role._count.applicants > targetRole._count.applicants
          ? { role: targetRole, retainedRole: role }
          : { role, retainedRole: targetRole },
      );
    else {
      let { title } = role;
      while (usedKeys.has(role.cycleId + title)) title = buildQualifiedTitle(title, source.name);
      usedKeys.add(role.cycleId + title);
      retitled.push({ id: role.id, title });
    }
  }
  const getRecruiterIds = ({ recruiters }: typeof source): Set<string> => new Set(recruiters.map(({ id }) => id));
  const recruiterIds = [...getRecruiterIds(source).symmetricDifference(getRecruiterIds(target))];
  const summary = {
    roleCount: source.roles.length,
    applicantCount: await tx.applicant.count({ where: { role: { companyId: sourceId } } }),
    precedentCount: await tx.precedent.count({ where: { companyId: sourceId } }),
    recruiterCount: recruiterIds.length,
    linkCount: await tx.invitation.count({ where: { userId: { in: recruiterIds }, expiresAt: { gt: new Date() } } }),
    combinedRoleCount: combined.length,
    retitledRoles: retitled.map(({ title }) => title),
  };
  return { source, target, combined, retitled, recruiterIds, summary };
}

/** Returns the summary that `mergeCompanies` would return, and changes nothing. */
export async function previewMerge(actor: Actor | undefined, merge: CompanyMerge): Promise<MergeSummary> {
  authorize(actor, "managePeople");
  return (await planMerge(db, merge)).summary;
}

/** Moves the applicants of `role` to `retainedRole` and deletes `role`. */
async function combineRoles(tx: Prisma.TransactionClient, role: Role, retainedRole: Role): Promise<void> {
  const move = { where: { roleId: role.id }, data: { roleId: retainedRole.id } };
  await tx.applicant.updateMany(move);
  await tx.searchEntry.updateMany(move);
  await syncMatchingEntries(tx, { entries: { some: { roleId: role.id } } });
  await tx.role.update({
    where: { id: retainedRole.id },
    data: {
      openings: role.openings === null ? retainedRole.openings : role.openings + (retainedRole.openings ?? 0),
      seniorIds: [...new Set([...retainedRole.seniorIds, ...role.seniorIds])],
    },
  });
  await tx.role.delete({ where: { id: role.id } });
}

/**
 * Moves the source company's records to the target in one transaction, and stores its name as an alias of the target.
 */
export async function mergeCompanies(actor: Actor | undefined, merge: CompanyMerge): Promise<MergeSummary> {
  authorize(actor, "managePeople");
  const { sourceId, targetId } = merge;
  return db.$transaction(async (tx) => {
    await lockCompanyCycles(tx, [sourceId, targetId]);
    await lockPeopleAsAdmin(tx, actor);
    const { source, target, combined, retitled, recruiterIds, summary } = await planMerge(tx, merge);
    for (const { role, retainedRole } of combined) await combineRoles(tx, role, retainedRole);
    for (const { id, title } of retitled) await tx.role.update({ where: { id }, data: { title } });

    const move = { where: { companyId: sourceId }, data: { companyId: targetId } };
    await tx.role.updateMany(move);
    await tx.precedent.updateMany(move);
    await tx.companyAlias.updateMany(move);
    const recruiters = { connect: recruiterIds.map((id) => ({ id })) };
    await tx.company.update({ where: { id: targetId }, data: { recruiters } });
    // These links would now grant more than they were issued for.
    await tx.invitation.deleteMany({ where: { userId: { in: recruiterIds } } });
    await tx.company.delete({ where: { id: sourceId } });
    await syncReviewerEntries(tx, { companies: { some: { id: targetId } } });
    await recordFormerName(tx, source.name, target);
    await tx.companyAlias.update({ where: { name: source.name }, data: { mergedCompanyId: sourceId } });

    const { roleCount, applicantCount, recruiterCount } = summary;
    const detail = { companyId: targetId, mergedCompanyId: sourceId, roleCount, applicantCount, recruiterCount };
    await writeAuditEvent(actor, "changed", "company", { detail }, tx);
    return summary;
  });
}
