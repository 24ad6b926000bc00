import { db } from "#lib/platform/db/client";
import type { Prisma, Role } from "#lib/platform/db/generated/client";
import { requireFound } from "#lib/platform/errors/require-found";
import type { Actor } from "./permissions.ts";

// Access filters are part of each query, so an inaccessible row is indistinguishable from a missing one.

export const buildRoleAccessFilter = (actor: Actor): Prisma.RoleWhereInput =>
  actor.role === "admin" ? {} : { companyId: { in: actor.companyIds } };

/** An admin gets an empty filter, because a cycle has no roles until it has applicants. */
export const buildCycleAccessFilter = (actor: Actor): Prisma.CycleWhereInput =>
  actor.role === "admin" ? {} : { roles: { some: buildRoleAccessFilter(actor) } };

export const buildAssignmentFilter = ({ id }: Pick<Actor, "id">): Prisma.AssignmentWhereInput => ({
  reviewerId: id,
  assignedAt: { not: null },
});

export function buildApplicantAccessFilter(actor: Actor): Prisma.ApplicantWhereInput {
  if (actor.role === "admin") return {};
  return actor.role === "recruiter"
    ? { role: buildRoleAccessFilter(actor) }
    : { assignments: { some: buildAssignmentFilter(actor) } };
}

/** Returns the cycle's roles that `actor` can access. Throws `notFound` if the cycle is missing or inaccessible. */
export async function listAccessibleRoles(
  actor: Actor,
  cycleId: string,
): Promise<(Role & { company: { name: string } })[]> {
  const roles = await db.role.findMany({
    where: { cycleId, ...buildRoleAccessFilter(actor) },
    include: { company: { select: { name: true } } },
    orderBy: [{ company: { name: "asc" } }, { title: "asc" }],
  });
  if (!roles.length) requireFound(await db.cycle.count({ where: { id: cycleId, ...buildCycleAccessFilter(actor) } }));
  return roles;
}

/** Returns the ids of the applicant that matches `where`. Throws `notFound` if `actor` can access none. */
export async function requireAccessibleApplicant(
  actor: Actor,
  where: Prisma.ApplicantWhereInput,
): Promise<{ applicantId: string; cycleId: string }> {
  const { id, cycleId } = requireFound(
    await db.applicant.findFirst({
      where: { AND: [where, buildApplicantAccessFilter(actor)] },
      select: { id: true, cycleId: true },
    }),
  );
  return { applicantId: id, cycleId };
}
