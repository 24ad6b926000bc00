import { buildCycleAccessFilter, buildRoleAccessFilter } from "#lib/core/access/access-scope";
import { type Actor, authorize } from "#lib/core/access/permissions";
import { db } from "#lib/platform/db/client";

export interface CycleRow {
  id: string;
  name: string;
  sample: boolean;
  createdAt: Date;
  applicants: number;
  /** The applicants whom a run has finished with, including `failedCount`. */
  ready: number;
  failedCount: number;
}

export async function listCycles(actor: Actor | undefined): Promise<CycleRow[]> {
  authorize(actor, "browse");
  const roles =
    actor.role === "admin"
      ? undefined
      : await db.role.findMany({ where: buildRoleAccessFilter(actor), select: { id: true } });
  const [cycles, groups] = await Promise.all([
    db.cycle.findMany({
      where: buildCycleAccessFilter(actor),
      select: { id: true, name: true, sample: true, createdAt: true },
      orderBy: { createdAt: "desc" },
    }),
    db.applicantCounter.groupBy({
      by: ["cycleId", "outcome"],
      where: roles && { roleId: { in: roles.map(({ id }) => id) } },
      _sum: { count: true },
    }),
  ]);
  const sumApplicants = (subset: typeof groups): number =>
    subset.reduce((total, { _sum }) => total + (_sum.count ?? 0), 0);
  return cycles.map((cycle) => {
    const cycleGroups = groups.filter(({ cycleId }) => cycleId === cycle.id);
    return {
      ...cycle,
      applicants: sumApplicants(cycleGroups),
      ready: sumApplicants(cycleGroups.filter(({ outcome }) => outcome)),
      failedCount: sumApplicants(cycleGroups.filter(({ outcome }) => outcome === "failed")),
    };
  });
}
