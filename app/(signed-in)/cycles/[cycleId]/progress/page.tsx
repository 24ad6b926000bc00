import type { ReactNode } from "react";
import { ReportScreen } from "#components/report/report-screen";
import { can } from "#lib/core/access/permissions";
import { filterSchema } from "#lib/core/applicants/filter";
import { getCycle } from "#lib/features/cycles/get-cycle";
import { getRoundReport } from "#lib/features/cycles/round-report";
import { listReaders } from "#lib/features/people/list-people";
import { setOpeningsAction } from "../../../../actions/cycles.ts";
import { assignReadersAction } from "../../../../actions/review.ts";
import { updateRoundAction } from "../../../../actions/rounds.ts";
import { loadPage, type PageProps, parseUrlId, parseUrlQuery, requireActor } from "../../../../server/session.ts";

export default async function ProgressPage({ params, searchParams }: PageProps<"cycleId">): Promise<ReactNode> {
  const cycleId = parseUrlId((await params).cycleId);
  const { round } = parseUrlQuery(filterSchema, await searchParams);
  const [cycle, report, readers] = await loadPage((actor) =>
    Promise.all([getCycle(actor, cycleId), getRoundReport(actor, cycleId, round), listReaders(actor)]),
  );
  const plan = can(await requireActor(), "manageCycles")
    ? { updateRound: updateRoundAction, setOpenings: setOpeningsAction }
    : undefined;
  return <ReportScreen {...{ cycle, report, readers, plan }} assignReaders={assignReadersAction} />;
}
