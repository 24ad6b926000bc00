import { hash } from "node:crypto";
import type { Application } from "#engines/essay/revision";
import { getLongestAnswer } from "#lib/core/applicants/longest-answer";
import { normalizeName } from "#lib/core/applicants/match-id";
import type { StoredApplication } from "./read-stored.ts";

/** Bounds the work per row when many applicants share a name and an answer. */
const MAX_CANDIDATES = 50;
/** No normalised name has this value. */
const ANY_NAME = "*";

export const hashLongestAnswer = (application: Application): string => hash("sha256", getLongestAnswer(application));

/** True if `stored` has every answer that `row` gives, and no other role or company. */
function containsRow(stored: Application, row: Application): boolean {
  const texts = new Set(stored.answers.map(({ text }) => text));
  return (
    (["company", "role"] as const).every((field) => !stored[field] || !row[field] || stored[field] === row[field]) &&
    row.answers.every(({ text }) => !text || texts.has(text))
  );
}

/** Returns a function that finds the applicant with a row's name and answers. It returns each applicant at most once. */
export function createContentMatcher(
  applicants: StoredApplication[],
): (row: Application) => StoredApplication | undefined {
  const buckets = new Map<string, StoredApplication[]>();
  // Reversed, so that a file in its original order removes from the end of each bucket.
  for (const applicant of applicants.toReversed()) {
    const textHash = hashLongestAnswer(applicant);
    for (const name of [normalizeName(applicant.name), ANY_NAME])
      buckets.getOrInsert(textHash + name, []).push(applicant);
  }
  const matched = new Set<StoredApplication>();

  return (row) => {
    const [textHash, name] = [hashLongestAnswer(row), normalizeName(row.name)];
    for (const key of name ? [name, ""] : [ANY_NAME]) {
      const bucket = buckets.get(textHash + key) ?? [];
      const applicant = bucket
        .slice(-MAX_CANDIDATES)
        .findLast((candidate) => !matched.has(candidate) && containsRow(candidate, row));
      if (!applicant) continue;
      bucket.splice(bucket.lastIndexOf(applicant), 1);
      matched.add(applicant);
      return applicant;
    }
    return undefined;
  };
}
