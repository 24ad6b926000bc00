import { diffArrays } from "diff";
import type { Application } from "#engines/essay/revision";

/** The stored value is the segments that are not `added`, and the new value those that are not `removed`. */
export interface Segment {
  kind: "common" | "removed" | "added";
  /** The middle of a long segment is replaced by an ellipsis. */
  text: string;
}

export interface Difference {
  field: "name" | "company" | "role" | "answer";
  question?: string;
  segments: Segment[];
}

const CONTEXT_LENGTH = 80;
const CHANGE_LENGTH = 400;
/** With more words added or removed, an answer is shown as rewritten. The limit also keeps the diff linear. */
const MAX_EDIT_LENGTH = 60;

const truncateMiddle = (text: string, length: number): string =>
  text.length > length ? `${text.slice(0, length / 2)} … ${text.slice(-length / 2)}`.toWellFormed() : text;

function replaceWhole(oldText = "", newText = ""): Segment[] {
  const segments: Segment[] = [
    { kind: "removed", text: truncateMiddle(oldText, CHANGE_LENGTH) },
    { kind: "added", text: truncateMiddle(newText, CHANGE_LENGTH) },
  ];
  return segments.filter(({ text }) => text);
}

function compareWords(oldText: string, newText: string): Segment[] {
  const splitWords = (text: string): string[] => text.match(/\S+\s*|\s+/g) ?? [];
  const changes = diffArrays(splitWords(oldText), splitWords(newText), { maxEditLength: MAX_EDIT_LENGTH });
  if (!changes) return replaceWhole(oldText, newText);
  return changes.map(({ added, removed, value }) => ({
    kind: added ? "added" : removed ? "removed" : "common",
    text: truncateMiddle(value.join(""), added || removed ? CHANGE_LENGTH : CONTEXT_LENGTH),
  }));
}

/** `merged` comes from `mergeApplication`, so each stored answer has the same index in it. */
export function listDifferences(stored: Application, merged: Application): Difference[] {
  const labels = (["name", "company", "role"] as const)
    .filter((field) => stored[field] !== merged[field])
    .map((field) => ({ field, segments: replaceWhole(stored[field], merged[field]) }));
  const answers = merged.answers.flatMap(({ question, text }, index): Difference[] => {
    const oldText = stored.answers[index]?.text ?? "";
    if (text === oldText) return [];
    return [
      { field: "answer", question: truncateMiddle(question, CHANGE_LENGTH), segments: compareWords(oldText, text) },
    ];
  });
  return [...labels, ...answers];
}
