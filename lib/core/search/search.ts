import type { Application } from "#engines/essay/revision";
import type { Prisma } from "#lib/platform/db/generated/client";
import { computeGrams, computeSyllableGrams, isIndexOnlyWord } from "./grams.ts";
import { parseSearchWords } from "./parse-query.ts";

export const buildSearchText = ({ id, name, answers }: Application): string =>
  [id, name, ...answers.map(({ text }) => text)].join(" ").toLowerCase();

type EntryFilter = Prisma.SearchEntryWhereInput;

const isSyllable = (word: string): boolean => /^[가-힣]$/.test(word);

const buildContainsFilter = (word: string): EntryFilter => ({ text: { contains: word.replace(/[\\%_]/g, "\\$&") } });

/** Rechecks a candidate's text, unless the index is conclusive: Postgres then reads neither `text` nor `grams`. */
function buildRecheckFilter(word: string): EntryFilter {
  if (isSyllable(word)) return { OR: [{ hasSyllableGrams: true }, buildContainsFilter(word)] };
  return isIndexOnlyWord(word) ? { OR: [{ exact: true }, buildContainsFilter(word)] } : buildContainsFilter(word);
}

/** Matches the entries that contain every word of `query`. The gram index selects the candidates. */
export function buildSearchFilter(query: string): EntryFilter {
  const words = parseSearchWords(query);
  const recheckFilters = words.map(buildRecheckFilter);
  const wordGrams = words.flatMap(computeGrams);
  const syllableGrams = words.filter(isSyllable).flatMap(computeSyllableGrams);
  const grams = [...wordGrams, ...syllableGrams];
  if (!grams.length) return { AND: recheckFilters };
  const candidateFilters: EntryFilter[] = [{ grams: { hasEvery: grams } }, { indexed: false }];
  // Postgres treats a word's grams as independent, estimates one row, and picks a nested loop for thousands of rows. An
  // OR with gram 0, which no entry has, keeps the estimate at that of a single gram.
  if (grams.length > 1) candidateFilters.push({ grams: { has: 0 } });
  if (syllableGrams.length)
    candidateFilters.push({ hasSyllableGrams: false, grams: wordGrams.length ? { hasEvery: wordGrams } : undefined });
  return { AND: [{ OR: candidateFilters }, ...recheckFilters] };
}
