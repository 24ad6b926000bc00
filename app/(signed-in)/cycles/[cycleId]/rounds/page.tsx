import type { ReactNode } from "react";
import { RoundsScreen } from "#components/rounds/rounds-screen";
import { can } from "#lib/core/access/permissions";
import { getRoundOverview } from "#lib/features/rounds/get-round-overview";
import {
  changeRoundsAction,
  closeRoundAction,
  previewClosingAction,
  reopenRoundAction,
  saveRoundFormAction,
  updateRoundAction,
} from "../../../../actions/rounds.ts";
import { loadPage, type PageProps, parseUrlId, requireActor } from "../../../../server/session.ts";

const ACTIONS = {
  changeRounds: changeRoundsAction,
  updateRound: updateRoundAction,
  saveRoundForm: saveRoundFormAction,
  previewClosing: previewClosingAction,
  closeRound: closeRoundAction,
  reopenRound: reopenRoundAction,
};

export default async function RoundsPage({ params }: PageProps<"cycleId">): Promise<ReactNode> {
  const cycleId = parseUrlId((await params).cycleId);
  const overview = await loadPage((actor) => getRoundOverview(actor, cycleId));
  const actions = can(await requireActor(), "manageCycles") ? ACTIONS : undefined;
  return <RoundsScreen {...{ cycleId, actions, ...overview }} />;
}
