import type { Sentence } from "#engines/essay/essay";
import { MASK } from "#engines/essay/mask";
import { isFunctionWord } from "#engines/essay/terms";
import { findDisclosure } from "#engines/policy/disclosures";

const MAX_LENGTH = 40;

/** Returns the valid `terms` that occur in `sentences`, in the applicant's spelling. */
export function filterOccurringTerms(terms: string[], sentences: Sentence[]): string[] {
  const text = sentences.map((sentence) => sentence.text).join("\n");
  const matches = terms
    // A model may return the whole list as one comma-separated term.
    .flatMap((term) => (terms.length === 1 ? term.split(", ").slice(0, 5) : term))
    .map((term) => term.trim())
    .filter(
      (term) =>
        term.length > 1 &&
        term.length <= MAX_LENGTH &&
        !term.includes(MASK) &&
        !isFunctionWord(term) &&
        !findDisclosure(term),
    )
    .flatMap((term) => new RegExp(`(?<![A-Za-z])${RegExp.escape(term)}(?=s?(?![A-Za-z]))`, "i").exec(text)?.[0] ?? []);
  return [...new Set(matches)];
}
