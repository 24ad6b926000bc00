import type { ReactNode } from "react";
import { TalentEditor } from "#components/talent/talent-editor";
import { getTalentHistory } from "#lib/features/talent/edit-talent";
import { saveTalentAction } from "../../../../actions/cycles.ts";
import { loadPage, type PageProps, parseUrlId } from "../../../../server/session.ts";

export default async function TalentPage({ params }: PageProps<"cycleId">): Promise<ReactNode> {
  const cycleId = parseUrlId((await params).cycleId);
  return (
    <TalentEditor
      cycleId={cycleId}
      history={await loadPage((actor) => getTalentHistory(actor, cycleId))}
      saveTalent={saveTalentAction}
    />
  );
}
