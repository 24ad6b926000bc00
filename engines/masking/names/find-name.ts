import { findSpans, type Span } from "../../essay/span.ts";
import { findHangulSpellings, findKoreanName } from "./korean-name.ts";
import { findSpacedName } from "./latin-name.ts";
import { findTransliterations } from "./transliteration.ts";

const HANGUL = /[가-힣]+(?: [가-힣]+)*/g;
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}ー]+/gu;
/** Longer than this, a Hangul name is a transliteration of a foreign one. */
const MAX_KOREAN_NAME_LENGTH = 5;

/** Every mention of `name`, which may contain several scripts, as in "한가람 (Garam Han)". Both arguments are folded. */
export function findName(text: string, name: string): Span[] {
  const spacedNames = name
    .replace(HANGUL, "/")
    .replace(UNSPACED, "/")
    .split(/[/()]/)
    .filter((part) => /\p{L}/u.test(part));
  const hangulNames = name.match(HANGUL) ?? spacedNames.flatMap((part) => findHangulSpellings(text, part));
  return [
    ...hangulNames.flatMap((hangul) => findHangulName(text, hangul)),
    ...spacedNames.flatMap((part) => findSpacedName(text, part)),
    ...findTransliterations(text, [
      ...(name.match(/[A-Za-z]{2,}/g) ?? []),
      ...hangulNames.flatMap((hangul) => [hangul, hangul.slice(1)]),
    ]),
    ...findUnspacedName(text, name.match(UNSPACED) ?? []),
  ];
}

function findHangulName(text: string, name: string): Span[] {
  const joined = name.replaceAll(" ", "");
  const parts = name.split(" ").filter((part) => part.length > 1);
  const isForeign = joined.length > MAX_KOREAN_NAME_LENGTH || (parts.length > 1 && joined.length > 4);
  if (!isForeign) return findKoreanName(text, joined);
  return findSpans(
    text,
    new RegExp([[...joined].join(" ?"), ...parts.map((part) => `(?<![가-힣])${part}`)].join("|"), "g"),
  );
}

function findUnspacedName(text: string, parts: string[]): Span[] {
  const sources = [[...parts.join("")].join(" ?"), ...parts].filter((source) => source.length > 1);
  return sources.length ? findSpans(text, new RegExp(sources.join("|"), "gu")) : [];
}
