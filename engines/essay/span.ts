/** Start and end in UTF-16 code units, end excluded. */
export type Span = [start: number, end: number];

/** Returns the span of each match. `pattern` must be global and must not match the empty string. */
export function findSpans(text: string, pattern: RegExp): Span[] {
  const spans: Span[] = [];
  // Not matchAll: it copies the pattern, which costs more than searching a line.
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) spans.push([match.index, pattern.lastIndex]);
  return spans;
}
