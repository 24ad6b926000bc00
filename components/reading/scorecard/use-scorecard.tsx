import { hashKey } from "@tanstack/react-query";
import { useEffect, useState, useSyncExternalStore } from "react";
import { type Card, EMPTY_CARD, EMPTY_ENTRY, type ScorecardEntry } from "#lib/core/applicants/scorecard";
import type { Reading } from "#lib/features/review/get-reading";
import { Draft, type DraftState, openDrafts } from "./draft.tsx";
import { formatDraftKey } from "./draft-storage.tsx";

/** The row id of the overall rating. It is not a valid competency id, so it cannot collide with one. */
export const OVERALL = "*";

export interface Scorecard extends DraftState {
  draft: Draft;
  /** Competency ids, and then `OVERALL`. */
  rows: string[];
  /** The row that receives keyboard ratings and citations. */
  activeRow: string;
  setActiveRow(row: string): void;
  isLocked: boolean;
  /** True if the reviewer is editing a submitted card that is not outdated. */
  isAmending: boolean;
  /** True if submitting would add a submission to the record. */
  needsSubmission: boolean;
  /** True if the draft differs from the submitted card, or has content that was never submitted. */
  hasUnsubmittedContent: boolean;
  setUnlocked(isUnlocked: boolean): void;
  discardAmendment(): void;
  getEntry(row: string): ScorecardEntry;
  updateEntry(row: string, change: Partial<ScorecardEntry>): void;
}

if (typeof window !== "undefined") {
  addEventListener("beforeunload", (event) => {
    const unsavedDrafts = [...openDrafts.values()].filter(({ state }) => state.status !== "saved");
    for (const draft of unsavedDrafts) draft.save();
    if (unsavedDrafts.length) event.preventDefault();
  });
}

function getOrCreateDraft({ id, round, readerId, own }: Reading): Draft {
  const key = formatDraftKey({ readerId, applicantId: id, round: round.key });
  const draft = openDrafts.get(key) ?? new Draft(key, own);
  if (typeof window !== "undefined") openDrafts.set(key, draft);
  return draft;
}

export function useScorecard(reading: Reading): Scorecard {
  const [draft] = useState(() => getOrCreateDraft(reading));
  const state = useSyncExternalStore(
    draft.subscribe,
    () => draft.state,
    () => draft.state,
  );
  const { own, round, competencies } = reading;
  useEffect(() => draft.reconcile(own), [draft, own]);

  // A competency that was removed from the talent model keeps its row if it has an entry.
  const rows = [
    ...competencies.filter(({ id, rated }) => rated || Object.hasOwn(state.card.competencies, id)).map(({ id }) => id),
    OVERALL,
  ];
  const [activeRow, setActiveRow] = useState(rows[0] ?? OVERALL);
  const [isUnlocked, setUnlocked] = useState(false);
  const { submittedCard, outdatedBy } = state;
  const isEditable = !own.hasConflict && round.state === "open" && round.kind !== "assessment";
  const isCurrent = submittedCard !== null && !outdatedBy;
  // `hashKey` ignores key order.
  const hasChanges = hashKey([state.card]) !== hashKey([submittedCard ?? EMPTY_CARD]);
  const isAmending = isEditable && isCurrent && (isUnlocked || hasChanges);
  const isLocked = !isEditable || (isCurrent && !isAmending);
  // A closed round shows what was submitted, not a later draft.
  const getShownCard = (): Card => (!isEditable && submittedCard) || draft.state.card;
  const getEntry = (row: string): ScorecardEntry =>
    row === OVERALL ? getShownCard().overall : (getShownCard().competencies[row] ?? EMPTY_ENTRY);

  function updateEntry(row: string, change: Partial<ScorecardEntry>): void {
    const { card } = draft.state;
    const edited = { ...getEntry(row), ...change };
    if (!isLocked)
      draft.updateCard(
        row === OVERALL
          ? { ...card, overall: edited }
          : { ...card, competencies: { ...card.competencies, [row]: edited } },
      );
  }
  return {
    ...state,
    draft,
    rows,
    activeRow,
    setActiveRow,
    isLocked,
    isAmending,
    needsSubmission: isEditable && (!isCurrent || hasChanges),
    hasUnsubmittedContent: hasChanges,
    setUnlocked,
    discardAmendment() {
      if (hasChanges && submittedCard) draft.updateCard(submittedCard);
      setUnlocked(false);
    },
    getEntry,
    updateEntry,
  };
}
