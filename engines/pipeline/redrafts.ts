// The journal replays identical requests, so a re-run would reject the same drafts again without a single call.
import type { Journal } from "#engines/model/journal";
import type { Analysis, Part } from "#engines/result/analysis";
import { hasNoUsableInput, listParts } from "#engines/result/part";

/** The fallbacks that replaying the same replies would reproduce. */
const REDRAFTED_REASONS: Part["fallbackReason"][] = ["attempts", "policy", "budget"];

/** Returns the `redraftCount` of the analysis after `previous`: one more if `previous` has such a fallback. */
export function getNextRedraftCount(previous: Analysis | undefined): number {
  if (!previous) return 0;
  const needsRedraft = listParts(previous).some(
    (part) => REDRAFTED_REASONS.includes(part.fallbackReason) && !hasNoUsableInput(part, previous),
  );
  return (previous.redraftCount ?? 0) + Number(needsRedraft);
}

/** Returns a view of `journal` that has only the calls of one `redraftCount`, so that other replies are not reused. */
export function createScopedJournal(journal: Journal, redraftCount: number): Journal {
  if (!redraftCount) return journal;
  const suffix = `:${redraftCount}`;
  return {
    read: async () =>
      (await journal.read())
        .filter(({ key }) => key.endsWith(suffix))
        .map((call) => ({ ...call, key: call.key.slice(0, -suffix.length) })),
    append: (call) => journal.append({ ...call, key: call.key + suffix }),
  };
}
