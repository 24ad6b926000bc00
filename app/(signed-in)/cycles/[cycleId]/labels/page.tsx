import type { ReactNode } from "react";
import { LabelScreen } from "#components/labels/label-screen";
import { getLabelQueue, getLabelTask } from "#lib/features/quality/labels";
import { answerLabelAction, createLabelSampleAction, undoLabelAction } from "../../../../actions/quality.ts";
import { loadPage, type PageProps, parseUrlId } from "../../../../server/session.ts";

export default async function LabelsPage({ params }: PageProps<"cycleId">): Promise<ReactNode> {
  const cycleId = parseUrlId((await params).cycleId);
  const [queue, task] = await loadPage((actor) =>
    Promise.all([getLabelQueue(actor, cycleId), getLabelTask(actor, cycleId)]),
  );
  const actions = { createSample: createLabelSampleAction, answerLabel: answerLabelAction, undoLabel: undoLabelAction };
  return <LabelScreen {...{ cycleId, queue, task, actions }} />;
}
