/** The minimum n-gram length is 2, because trigrams would miss the many two-syllable Korean words. */
const WORD_PATTERN = /[가-힣]{2,}|[a-z\d]{2,}/g;
const MAX_HANGUL_GRAM_LENGTH = 6;
const MAX_LATIN_GRAM_LENGTH = 13;
const INDEX_ONLY_WORD_PATTERN = new RegExp(
  `^(?:[가-힣]{2,${MAX_HANGUL_GRAM_LENGTH}}|[a-z\\d]{2,${MAX_LATIN_GRAM_LENGTH}})$`,
);

/** An n-gram's structure: the grams of its prefix and suffix of length n - 1, and its last character. */
interface GramParts {
  prefixGram: number;
  suffixGram: number;
  lastCharCode: number;
}

/**
 * Returns the gram for `gram` followed by `charCode`. The shortest n-grams are bit-packed; longer ones are hashed into
 * a separate range.
 */
function extendGram(gram: number, charCode: number): number {
  if (gram >= 0 && gram < 0x10000) return (gram << (charCode > 127 ? 16 : 8)) | charCode;
  const mixed = Math.imul(gram ^ (gram >>> 15), 0x2c1b3c6d) + charCode;
  return (Math.imul(mixed ^ (mixed >>> 13), 0x9e3779b1) >>> 2) | (1 << 30);
}

/**
 * Returns all n-grams of the words in `text`, keyed by gram, and whether two different n-grams had a hash collision.
 */
function extractGrams(text: string): { partsByGram: Map<number, GramParts>; hasCollision: boolean } {
  const partsByGram = new Map<number, GramParts>();
  let hasCollision = false;
  // The grams that end at the current character, indexed by length.
  const gramsByLength = new Int32Array(MAX_LATIN_GRAM_LENGTH + 1);
  for (const word of text.match(WORD_PATTERN) ?? []) {
    const maxLength = word.charCodeAt(0) > 127 ? MAX_HANGUL_GRAM_LENGTH : MAX_LATIN_GRAM_LENGTH;
    for (let index = 0; index < word.length; index++) {
      const lastCharCode = word.charCodeAt(index);
      for (let length = 1, prefixGram = 0; length <= Math.min(index + 1, maxLength); length++) {
        const gram = extendGram(prefixGram, lastCharCode);
        if (length > 1) {
          const existing = partsByGram.get(gram);
          if (existing) hasCollision ||= existing.prefixGram !== prefixGram || existing.lastCharCode !== lastCharCode;
          else partsByGram.set(gram, { prefixGram, suffixGram: gramsByLength[length - 1] ?? 0, lastCharCode });
        }
        prefixGram = gramsByLength[length] ?? 0;
        gramsByLength[length] = gram;
      }
    }
  }
  return { partsByGram, hasCollision };
}

export const computeGrams = (word: string): number[] => [...extractGrams(word).partsByGram.keys()];

/** A syllable's gram is its character code, which no longer n-gram has. */
export const computeSyllableGrams = (text: string): number[] =>
  Array.from(new Set(text.match(/[가-힣]/g)), (syllable) => syllable.charCodeAt(0));

/** Whether a gram match on an exact entry proves that it contains `word`, with no need to recheck the text. */
export const isIndexOnlyWord = (word: string): boolean => INDEX_ONLY_WORD_PATTERN.test(word);

/**
 * Returns a shorter text that matches the same words as `text`, among those that fail `isIndexOnlyWord`. A short Hangul
 * word is reduced to its syllables, and duplicates are removed.
 */
function buildResidualText(text: string): string {
  const words = text
    .split(/\s+/)
    .flatMap((word) => (word.length <= MAX_HANGUL_GRAM_LENGTH && /^[가-힣]+$/.test(word) ? [...word] : word));
  return [...new Set(words)].join(" ");
}

/**
 * Whether a hash collision could match a word that is not in the text. The shortest absent n-gram of such a word
 * consists of two present (n - 1)-grams that overlap in all but one character, so it is enough to test every such pair.
 */
function canMatchFalsely(partsByGram: Map<number, GramParts>): boolean {
  const byPrefix = Map.groupBy(partsByGram.values(), ({ prefixGram }) => prefixGram);
  for (const [gram, { suffixGram }] of partsByGram) {
    for (const { lastCharCode } of byPrefix.get(suffixGram) ?? []) {
      const existing = partsByGram.get(extendGram(gram, lastCharCode));
      if (existing && (existing.prefixGram !== gram || existing.lastCharCode !== lastCharCode)) return true;
    }
  }
  return false;
}

/**
 * Returns the index entry for `text`. If a false match is possible, `exact` is false and the full text is stored for
 * rechecks.
 */
export function buildSearchEntry(text: string): { grams: number[]; exact: boolean; text: string } {
  const { partsByGram, hasCollision } = extractGrams(text);
  const exact = !hasCollision && !canMatchFalsely(partsByGram);
  return {
    grams: [...partsByGram.keys(), ...computeSyllableGrams(text)],
    exact,
    text: exact ? buildResidualText(text) : text,
  };
}
