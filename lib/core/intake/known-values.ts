import type { KnownValue } from "#engines/essay/known-value";
import { normalizeWhitespace } from "#engines/essay/terms";
import { LIMITS } from "./limits.ts";
import { isPlaceholder } from "./value-profile.ts";

const SEPARATORS: Partial<Record<KnownValue["kind"], RegExp>> = {
  email: /[\s,;]+/,
  phone: /[\n,;/]/,
  link: /[\s,;]+(?=https?:|www\.)|\n/,
  school: /[\n;]/,
};
const MAX_VALUES_PER_CELL = 10;

/** The details in one cell of a personal column. */
export function parseKnownValues(kind: KnownValue["kind"], cell: string): KnownValue[] {
  if (!cell) return [];
  const separator = SEPARATORS[kind];
  return (separator ? cell.split(separator, MAX_VALUES_PER_CELL) : [cell])
    .map((value) => ({ kind, value: normalizeWhitespace(value) }))
    .filter(
      // A short number would mask every figure that equals it.
      ({ value }) => value.length <= LIMITS.labelCharacters && !isPlaceholder(value) && !/^(?:.?|\d{1,3})$/.test(value),
    );
}

export function addKnownValues(application: { name: string; knownValues?: KnownValue[] }, values: KnownValue[]): void {
  for (const known of values) {
    if (known.value === application.name || application.knownValues?.some(({ value }) => value === known.value))
      continue;
    application.knownValues ??= [];
    application.knownValues.push(known);
  }
}
