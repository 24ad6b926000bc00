import { isFunctionWord } from "#engines/essay/terms";
import { isAlwaysAName, SPELLINGS } from "./known-names.ts";
import { findKoreanNames } from "./korean-names.ts";

const LATIN_WORD = /(?<![\p{sc=Latin}\d]|\p{sc=Latin}['’])\p{sc=Latin}[\p{sc=Latin}\d]*(?:\+\+|#)?/gu;
/** Capitals that name no company or product. */
const GENERIC = /^(?:[A-Z]|AI|IT|HR|PR|QA|UI|UX|KPIs?|SNS|FAQs?|DB|PC|TV|CV|OK|[AP]M|Mrs?|Ms|Dr|Applicant|Candidate)$/;

const toSingular = (word: string): string => word.toLowerCase().replace(/(?<=..)s$/, "");

function findLatinNames(text: string): string[] {
  const isKorean = /[가-힣]/.test(text);
  return Array.from(text.matchAll(LATIN_WORD))
    .filter(({ 0: word, index }) => {
      if (isAlwaysAName(word)) return true;
      if (!/\p{Lu}/u.test(word) || isFunctionWord(word) || GENERIC.test(word)) return false;
      if (isKorean || !/^\p{Lu}\p{Ll}+$/u.test(word)) return true;
      // Any word has a capital at the start of a sentence.
      return !/(?:^|[.!?:\n]["”]?\s*)["“(]?$/.test(text.slice(Math.max(0, index - 8), index));
    })
    .map(([word]) => word);
}

/** Whole words, so that Java is not found in JavaScript; joined pairs and initials, for PowerBI and AWS. */
function listLatinForms(source: string): Set<string> {
  const words = source.match(/\p{sc=Latin}[\p{sc=Latin}\d]*(?:\+\+|#)?|\d+/gu) ?? [];
  const forms = words.flatMap((word, position) => {
    const initials = words.slice(position, position + 4).map((next) => next.charAt(0));
    const acronyms = [2, 3, 4].map((length) => initials.slice(0, length).join(""));
    return [word, word + (words[position + 1] ?? ""), ...acronyms.filter((acronym) => /^[A-Z]+$/.test(acronym))];
  });
  return new Set(forms.map(toSingular));
}

/** Returns the names in `claim` that `source` lacks, ignoring particles, letter case and script. */
export function findNewNames(claim: string, source: string): string[] {
  const names = [...new Set([...findLatinNames(claim), ...findKoreanNames(claim)])];
  if (!names.length) return [];
  const latin = listLatinForms(source);
  const squeezed = source.replace(/\s+/g, "");
  const isInSource = (name: string): boolean => {
    if (!/[가-힣]/.test(name)) return latin.has(toSingular(name));
    // 최우수상 is not 우수상, and 자바스크립트 is not 자바.
    return new RegExp(`(?<!최(?=우수))${name}(?!스크립트)`).test(squeezed);
  };
  const words = claim.match(LATIN_WORD) ?? [];
  const firstUses = new Map(words.map((word, position) => [word, position] as const).reverse());
  const isHalfOfKnown = (name: string): boolean => {
    const position = firstUses.get(name) ?? -1;
    return position >= 0 && [`${words[position - 1]}${name}`, `${name}${words[position + 1]}`].some(isInSource);
  };
  return names.filter(
    (name) => !(SPELLINGS.get(name.toLowerCase()) ?? [name]).some(isInSource) && !isHalfOfKnown(name),
  );
}
