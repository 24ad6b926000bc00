const BITS = 20;
const STEM_LETTERS = 5;
// Marks the features seen in the current text. A Set for each answer is too slow for a whole cycle.
const lastSeenIn = new Uint32Array(1 << BITS);
let textNumber = 0;

const isHangul = (code: number): boolean => code >= 0xac00 && code <= 0xd7a3;
const isLetter = (code: number): boolean => (code | 32) >= 0x61 && (code | 32) <= 0x7a;

/** A text's distinct Hangul syllable pairs and English word stems, hashed, in order of first use. */
export function toFeatures(text: string): number[] {
  const features: number[] = [];
  textNumber++;
  for (let index = 0; index < text.length - 1; index++) {
    const code = text.charCodeAt(index);
    let key = 0;
    if (isHangul(code)) {
      const next = text.charCodeAt(index + 1);
      if (!isHangul(next)) continue;
      key = (code << 16) | next;
    } else if (isLetter(code)) {
      const start = index;
      while (index < text.length && isLetter(text.charCodeAt(index))) index++;
      let end = index--;
      if (end - start > 3 && (text.charCodeAt(index) | 32) === 0x73) end--; // a plural's s
      for (let at = start; at < Math.min(end, start + STEM_LETTERS); at++) key = key * 32 + (text.charCodeAt(at) & 31);
    } else continue;
    const feature = Math.imul(key, 0x9e3779b1) >>> (32 - BITS);
    if (lastSeenIn[feature] !== textNumber) features.push(feature);
    lastSeenIn[feature] = textNumber;
  }
  return features;
}

export interface Answer {
  text: string;
  features: number[];
}

/** A dash or "없음" fits under any question. */
export const isBlank = ({ features }: Answer): boolean => features.length < 3;
