import { listAccessibleRoles } from "#lib/core/access/access-scope";
import { type Actor, authorize } from "#lib/core/access/permissions";
import { listRounds, type RoundSummary } from "#lib/core/rounds/round";
import { db } from "#lib/platform/db/client";

export interface CycleOverview {
  id: string;
  name: string;
  sample: boolean;
  rounds: RoundSummary[];
  roles: { id: string; title: string; company: string; openings: number | null; screened: boolean }[];
}

export async function getCycle(actor: Actor | undefined, id: string): Promise<CycleOverview> {
  authorize(actor, "browse");
  const roles = await listAccessibleRoles(actor, id);
  const [{ name, sample }, rounds] = await Promise.all([db.cycle.findUniqueOrThrow({ where: { id } }), listRounds(id)]);
  return {
    id,
    name,
    sample,
    rounds,
    roles: roles.map(({ id, title, company, openings, rubricId }) => ({
      id,
      title,
      company: company.name,
      openings,
      screened: rubricId !== null,
    })),
  };
}
