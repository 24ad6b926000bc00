import type { Span } from "./span.ts";

export const MASK = "●";

/** The result has the length of `text`, so offsets are valid in both. */
export function applyMasks(text: string, masks: Span[]): string {
  let masked = "";
  for (const [start, end] of masks.toSorted((a, b) => a[0] - b[0])) {
    masked += text.slice(masked.length, start);
    masked = masked.padEnd(end, MASK);
  }
  return masked + text.slice(masked.length);
}
