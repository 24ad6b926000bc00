import { createContext, use } from "react";
import type { DecideActions } from "#components/decision/decide-dialog";
import type { ServerAction } from "#components/hooks/use-action-mutation";
import type { Selection } from "#lib/core/applicants/filter";
import type { NewAnnotation } from "#lib/features/review/annotate";
import type { Reading } from "#lib/features/review/get-reading";
import type { MaskPreviewRequest } from "#lib/features/review/preview-masked";
import type { NewSignOff } from "#lib/features/screening/cases";
import type { FlagVerdict } from "#lib/platform/db/generated/enums";
import type { FindingLink, Tab } from "./finding-links.tsx";
import type { Scorecard } from "./scorecard/use-scorecard.tsx";

export interface ReadingActions extends DecideActions {
  addAnnotation: ServerAction<NewAnnotation>;
  previewMaskedText: ServerAction<MaskPreviewRequest, string>;
  retractAnnotation: ServerAction<string>;
  recordPreDecision: ServerAction<Pick<NewSignOff, "applicantId" | "choice">>;
  submitSignOff: ServerAction<NewSignOff>;
  setFlagVerdict: ServerAction<{ id: string; verdict: FlagVerdict | null }>;
  confirmPairing: ServerAction<Selection>;
  declareConflict: ServerAction<{ applicantId: string; round: string; reason: string }>;
}

/** The selected finding or sentence, and the sentences to highlight. */
export interface Focus {
  id: string;
  sentences: number[];
  color?: string;
}

type AnnotationInput<A = NewAnnotation> = A extends unknown ? Omit<A, "revisionId" | "resultId"> : never;

/** The state and operations shared by the reading screen's components. */
export interface Workspace {
  reading: Reading;
  actions: ReadingActions;
  links: FindingLink[];
  /** The evidence links that pass the competency filter. */
  highlights: FindingLink[];
  /** The competency filter: if set, only this evidence link is underlined. */
  soloLinkId?: string;
  setSoloLinkId(id?: string): void;
  focus?: Focus;
  /** Highlights `focus.sentences` and scrolls to the first. Without `focus`, clears the highlight. */
  highlightSentences(focus?: Focus): void;
  /** Opens a finding in its tab. */
  revealFinding(link: FindingLink): void;
  tab: Tab;
  setTab(tab: Tab): void;
  addAnnotation(annotation: AnnotationInput, onSuccess?: () => void): void;
  retractAnnotation(id: string): void;
  scorecard: Scorecard;
  /** Activates a scorecard row and highlights its evidence. */
  selectRow(row: string): void;
  /** Submits the scorecard, then navigates to the next unrated applicant or to `backHref`. */
  submitScorecard(): void;
  isSubmitting: boolean;
  submitError?: string;
  openDialog(dialog: "help" | "decide" | "stepAside"): void;
  getApplicantHref(applicantId: string): string;
  goToApplicant(applicantId?: string): void;
  /** The URL of the applicant list or of the reader's queue. */
  backHref: string;
}

export const WorkspaceContext = createContext<Workspace | undefined>(undefined);

export const useWorkspace = (): Workspace => use(WorkspaceContext) as Workspace;

export const createLinkFocus = ({ id, sentences, underline }: FindingLink): Focus => ({
  id,
  sentences,
  color: underline?.color,
});

export const getSentenceAnchor = (index: number): string => `s${index}`;

/** Scrolls element `id` into view on the next animation frame, because its tab may not have rendered yet. */
export function scrollToElement(
  id: string,
  { block = "center", focus = false }: { block?: ScrollLogicalPosition; focus?: boolean } = {},
): void {
  const behavior = matchMedia("(prefers-reduced-motion: reduce)").matches ? "instant" : "smooth";
  requestAnimationFrame(() => {
    const element = document.getElementById(id);
    if (focus) element?.focus({ preventScroll: true });
    element?.scrollIntoView({ block, behavior });
  });
}
