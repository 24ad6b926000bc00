import { MASK } from "#engines/essay/mask";
import { findSpans, type Span } from "../essay/span.ts";
import type { TextMasker } from "./masker.ts";

const MASK_RUN = /●+/g;

/** A stored text and its displayed form, which has the same length. */
export interface ShownText {
  stored: string;
  shown: string;
}

interface MaskRun {
  before: string;
  after: string;
  original: string;
}

function countCommonPrefix(first: string, second: string): number {
  let length = 0;
  while (length < first.length && first[length] === second[length]) length++;
  return length;
}

const toRun = (shown: string, source: string, [start, end]: Span): MaskRun => ({
  before: shown.slice(0, start).split("").reverse().join(""),
  after: shown.slice(end),
  original: source.slice(start, end),
});

/**
 * Returns `edited` with each mask replaced by the text of `originals` that it covered. Returns undefined if a mask
 * was truncated, or moved to a position where `maskText` would no longer mask its text.
 */
export function restoreMasked(edited: string, originals: ShownText[], maskText: TextMasker): string | undefined {
  const runs = originals.flatMap(({ stored, shown }) =>
    findSpans(shown, MASK_RUN).map((span) => toRun(shown, stored, span)),
  );
  if (runs.every(({ original }) => original.startsWith(MASK))) return edited;
  const spans = findSpans(edited, MASK_RUN);
  let restored = edited;
  for (const [start, end] of spans) {
    const { before, after } = toRun(edited, edited, [start, end]);
    const scoreContext = (run: MaskRun): number =>
      countCommonPrefix(run.before, before) + countCommonPrefix(run.after, after);
    const [best] = runs
      .filter(({ original }) => original.length === end - start)
      .sort((a, b) => scoreContext(b) - scoreContext(a));
    if (!best) return undefined;
    restored = restored.slice(0, start) + best.original + restored.slice(end);
  }
  const shown = maskText(restored);
  return spans.every((span) => shown.slice(...span) === edited.slice(...span)) ? restored : undefined;
}
