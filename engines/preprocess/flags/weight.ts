/** A Korean syllable or a Chinese character weighs as much as two and a half Latin letters. */
export const getLetterWeight = (code: number): number => (code >= 0x3400 && code <= 0xd7a3 ? 1 : 0.4);

/** A length in syllables, so that one threshold serves both languages. */
export function computeTextWeight(text: string): number {
  let weight = 0;
  for (let at = 0; at < text.length; at++) weight += getLetterWeight(text.charCodeAt(at));
  return weight;
}
