import type { ReactNode } from "react";
import { ReadingScreen } from "#components/reading/reading-screen";
import { filterSchema, toQueryString } from "#lib/core/applicants/filter";
import {
  addAnnotationAction,
  confirmPairingAction,
  decideApplicantsAction,
  declareConflictAction,
  previewDecisionAction,
  previewMaskedTextAction,
  retractAnnotationAction,
  setFlagVerdictAction,
} from "../../../actions/review.ts";
import { recordPreDecisionAction, submitSignOffAction } from "../../../actions/screening.ts";
import { openReading } from "../../../server/open-reading.ts";
import { loadPage, type PageProps, parseUrlId, parseUrlQuery } from "../../../server/session.ts";

const actions = {
  addAnnotation: addAnnotationAction,
  setFlagVerdict: setFlagVerdictAction,
  confirmPairing: confirmPairingAction,
  previewMaskedText: previewMaskedTextAction,
  retractAnnotation: retractAnnotationAction,
  declareConflict: declareConflictAction,
  previewDecision: previewDecisionAction,
  decideApplicants: decideApplicantsAction,
  recordPreDecision: recordPreDecisionAction,
  submitSignOff: submitSignOffAction,
};

export default async function ReadingPage({ params, searchParams }: PageProps<"applicantId">): Promise<ReactNode> {
  const applicantId = parseUrlId((await params).applicantId);
  const filter = parseUrlQuery(filterSchema, await searchParams);
  const reading = await loadPage((actor) => openReading(actor, applicantId, filter));
  return <ReadingScreen initialReading={reading} query={toQueryString(filter)} actions={actions} />;
}
