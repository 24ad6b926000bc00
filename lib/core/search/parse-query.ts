import { findNounStem } from "./morphology.ts";

const PARTICLE_AFTER_CONSONANT = /^(.{2,})(?:을|은|이|과|으로)$/;
const PARTICLE_AFTER_VOWEL = /^(.{2,})(?:를|는|가|와|로)$/;
const PARTICLE_AFTER_ANY_SYLLABLE = /^(.{2,}?)(?:에서는?|에게|에는?|의)$/;
/** For words that the analyzer does not know, most of which are product names. */
const PARTICLE_AFTER_UNKNOWN_WORD = /^(.{2,}?)(?:에서|에|으로|로)?(?:도|만|의|는|랑|보다|로[서써])$/;
const UNAMBIGUOUS_PARTICLE = /^(.+?)(?:이랑|이나|에도|까지|부터|처럼)$/;
/** Common given names that also parse as a one-syllable noun and the particle "은". */
const GIVEN_NAME_PATTERN = /^[경고상성세소승시영재정주혜효]은$/;
/** Punctuation between words. It excludes what can be part of one: "c++", "node.js", "1,000", "ci/cd" and "a-001". */
const SEPARATOR_PATTERN =
  /[;、，·ㆍ・|"“”‘’「」『』<>()[\]{}!?…]|(?<!\d),|,(?!\d)|(?<=[가-힣])[/&+]|[/&+](?=[가-힣]{2})|^'|['.:]+$/;

/** Removes a trailing particle if it agrees with the stem's final consonant or vowel, so "전문가" is unchanged. */
function stripAgreeingParticle(word: string): string {
  const endsInConsonant = (stem: string): boolean => (stem.charCodeAt(stem.length - 1) - 0xac00) % 28 > 0;
  const [, consonantStem] = PARTICLE_AFTER_CONSONANT.exec(word) ?? [];
  const [, vowelStem] = PARTICLE_AFTER_VOWEL.exec(word) ?? [];
  if (consonantStem && (endsInConsonant(consonantStem) || /[a-z\d]$/.test(consonantStem))) return consonantStem;
  if (vowelStem && !endsInConsonant(vowelStem)) return vowelStem;
  return PARTICLE_AFTER_ANY_SYLLABLE.exec(word)?.[1] ?? word;
}

/** Returns the shorter of the analyzer's stem and the suffix rules' stem. Both are prefixes of `word`. */
function getStem(word: string): string {
  if (!/.[가-힣]$/.test(word) || GIVEN_NAME_PATTERN.test(word)) return word;
  const analyzedStem =
    findNounStem(word) ?? (UNAMBIGUOUS_PARTICLE.exec(word) ?? PARTICLE_AFTER_UNKNOWN_WORD.exec(word))?.[1] ?? word;
  return analyzedStem.slice(0, stripAgreeingParticle(word).length);
}

function parseToken(token: string): string[] {
  // Stemmed before it is split, so that the particle in "(물류)를" does not become a word.
  const stem = getStem(token);
  const words = stem.split(SEPARATOR_PATTERN);
  return words.length > 1 ? words.map(getStem) : words;
}

/**
 * Returns the distinct lowercase words that a text must contain to match `query`, without particles or punctuation.
 * Each is a substring of `query`, so a text that contains `query` always matches. A query that has only punctuation is
 * matched literally, because an empty list would match every text.
 */
export function parseSearchWords(query: string): string[] {
  const tokens = query.toLowerCase().split(/\s+/).filter(Boolean);
  const words = tokens.flatMap(parseToken).filter((word) => /[\p{L}\p{N}]/u.test(word));
  return [...new Set(words.length ? words : tokens)];
}
