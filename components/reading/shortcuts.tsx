import type { Messages } from "#lib/platform/i18n/messages";
import { getNoteAnchor } from "./scorecard/scorecard-row.tsx";
import { OVERALL } from "./scorecard/use-scorecard.tsx";
import { getSentenceAnchor, scrollToElement, type Workspace } from "./workspace-context.tsx";

export interface Shortcut {
  name: keyof Messages["keys"];
  keyLabels: string[];
  /** `KeyboardEvent.code` values. `key` is unusable: with a Korean IME on, J produces "ㅓ". */
  codes: string[];
  isStaffOnly?: boolean;
  /** `keyIndex` is the index in `codes` of the pressed key. */
  run(workspace: Workspace, keyIndex: number): void;
}

/** The registry for both the key bindings and the help dialog. */
export const SHORTCUTS: Shortcut[] = [
  {
    name: "applicant",
    keyLabels: ["J", "K"],
    codes: ["KeyJ", "KeyK"],
    run: ({ goToApplicant, reading: { neighbours } }, isBackward) =>
      goToApplicant(isBackward ? neighbours.previous : neighbours.next),
  },
  {
    name: "evidence",
    keyLabels: ["N", "P"],
    codes: ["KeyN", "KeyP"],
    run: (workspace, isBackward) =>
      focusNextSentence(
        workspace,
        workspace.highlights.flatMap(({ sentences }) => sentences),
        isBackward,
      ),
  },
  {
    name: "sentence",
    keyLabels: [".", ","],
    codes: ["Period", "Comma"],
    run: (workspace, isBackward) =>
      focusNextSentence(
        workspace,
        workspace.reading.application.sentences.map(({ index }) => index),
        isBackward,
      ),
  },
  {
    name: "tabs",
    keyLabels: ["S", "E", "Q", "R"],
    codes: ["KeyS", "KeyE", "KeyQ", "KeyR"],
    run: ({ setTab }, keyIndex) =>
      setTab((["summary", "evidence", "questions", "scorecard"] as const)[keyIndex] ?? "summary"),
  },
  { name: "rate", keyLabels: ["1–5"], codes: ["Digit1", "Digit2", "Digit3", "Digit4", "Digit5"], run: rateActiveRow },
  {
    name: "row",
    keyLabels: ["]", "["],
    codes: ["BracketRight", "BracketLeft"],
    run: (workspace, isBackward) => moveRow(workspace, isBackward ? -1 : 1),
  },
  { name: "note", keyLabels: ["C"], codes: ["KeyC"], run: focusNote },
  {
    name: "submit",
    keyLabels: ["Ctrl/⌘ + Enter"],
    codes: ["Mod+Enter"],
    run: ({ submitScorecard }) => submitScorecard(),
  },
  {
    name: "decide",
    keyLabels: ["D"],
    codes: ["KeyD"],
    isStaffOnly: true,
    run: ({ openDialog }) => openDialog("decide"),
  },
  {
    name: "clear",
    keyLabels: ["Esc"],
    codes: ["Escape"],
    run: ({ highlightSentences, setSoloLinkId }) => [highlightSentences(), setSoloLinkId()],
  },
  { name: "help", keyLabels: ["?"], codes: ["Shift+Slash"], run: ({ openDialog }) => openDialog("help") },
];

function focusNextSentence({ focus, highlightSentences }: Workspace, sentences: number[], isBackward: number): void {
  const ordered = [...new Set(sentences)].sort((a, b) => (isBackward ? b - a : a - b));
  const currentSentence = focus?.sentences[0];
  const next =
    ordered.find(
      (sentence) =>
        currentSentence !== undefined && (isBackward ? sentence < currentSentence : sentence > currentSentence),
    ) ?? ordered[0];
  if (!next) return;
  highlightSentences({ id: `sentence:${next}`, sentences: [next] });
  scrollToElement(getSentenceAnchor(next), { focus: true });
}

function moveRow({ scorecard: { rows, activeRow }, selectRow }: Workspace, offset: number): void {
  selectRow(rows[rows.indexOf(activeRow) + offset] ?? activeRow);
}

function rateActiveRow(workspace: Workspace, keyIndex: number): void {
  const { activeRow, isLocked, updateEntry } = workspace.scorecard;
  // While the scorecard tab is hidden, a key press only opens it and sets no rating.
  const isVisible = workspace.tab === "scorecard";
  const canRate = isVisible && !isLocked && (activeRow !== OVERALL || keyIndex < 4);
  if (canRate) updateEntry(activeRow, { rating: keyIndex + 1 });
  moveRow(workspace, canRate ? 1 : 0);
}

function focusNote({ setTab, scorecard: { activeRow } }: Workspace): void {
  setTab("scorecard");
  scrollToElement(getNoteAnchor(activeRow), { block: "nearest", focus: true });
}
