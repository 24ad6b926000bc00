import type { ReactNode } from "react";
import { ImpactScreen } from "#components/impact/impact-screen";
import { filterSchema } from "#lib/core/applicants/filter";
import { selectRound } from "#lib/core/rounds/round";
import { getCycle } from "#lib/features/cycles/get-cycle";
import { getImpact } from "#lib/features/impact/get-impact";
import { deleteCohortsAction } from "../../../../actions/impact.ts";
import { loadPage, type PageProps, parseUrlId, parseUrlQuery } from "../../../../server/session.ts";

export default async function ImpactPage({ params, searchParams }: PageProps<"cycleId">): Promise<ReactNode> {
  const cycleId = parseUrlId((await params).cycleId);
  const { round, role } = parseUrlQuery(filterSchema, await searchParams);
  const [cycle, report] = await loadPage((actor) =>
    Promise.all([getCycle(actor, cycleId), getImpact(actor, cycleId, { round, role })]),
  );
  return (
    <ImpactScreen
      {...{ cycle, role, report }}
      round={selectRound(cycle.rounds, round)}
      deleteCohorts={deleteCohortsAction}
    />
  );
}
