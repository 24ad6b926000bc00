import type { Span } from "../essay/span.ts";

/** `field` is any other labelled personal detail of a CV, such as religion or marital status. */
export type DetectionKind = "name" | "contact" | "address" | "age" | "school" | "region" | "family" | "field";

/** A span of text that identifies the applicant. */
export interface Detection {
  span: Span;
  kind: DetectionKind;
}

export const toDetections = (kind: DetectionKind, spans: Span[]): Detection[] => spans.map((span) => ({ span, kind }));

export const moveSpan = ([start, end]: Span, offset: number): Span => [start + offset, end + offset];

/** Sorted and disjoint. Overlapping spans are joined. */
export function mergeSpans(spans: Span[]): Span[] {
  const merged: Span[] = [];
  for (const [start, end] of spans.toSorted((a, b) => a[0] - b[0])) {
    const last = merged.at(-1);
    if (last && start < last[1]) last[1] = Math.max(last[1], end);
    else if (start < end) merged.push([start, end]);
  }
  return merged;
}
