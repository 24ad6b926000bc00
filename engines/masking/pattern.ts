import type { Span } from "../essay/span.ts";
import { moveSpan } from "./detection.ts";

export const splitWords = (words: string): string[] => words.trim().split(/\s+/);

/** A regular expression source for any of the white-space-separated `words`, longest first. `_` stands for a space. */
export const buildAlternation = (words: string): string =>
  `(?:${splitWords(words)
    .sort((a, b) => b.length - a.length)
    .join("|")
    .replaceAll("_", " ")})`;

export const WORD_START = "(?<![가-힣A-Za-z])";
/** The end of a Korean noun: no further syllable, or a particle or a form of the copula. */
export const NOUN_END =
  "(?=(?![가-힣])|(?:[은는이가을를의와과도만랑인]|으?로(?:서|부터|[는의])?|에(?:서|게)?[는도의]?|한테|께서?|부터|까지|처럼|보다)(?![가-힣])|입니|[님씨]|이[며고라란다자었는가를지에]|라[고는]|였|예요)";
/** Up to 14 characters and a space, within one clause. */
export const WORD = String.raw`(?:[^\s.,]{1,14} )`;

const CAPITALIZED = String.raw`(?!(?:I|The|An?|At|In|On|From|After|Before|While|During|My|Our|When|As|Since|Then|And|But|Attended|Attending|Joined|Leaving)\b)[A-Z][A-Za-z'&-]{1,24}`;
/** One to four capitalised words. */
export const PROPER_NOUN = String.raw`(?:(?:St|Mt|Ft)\. )?${CAPITALIZED}(?: ${CAPITALIZED}){0,3}`;
export const MONTH =
  "(?:Jan(?:uary)?|Feb(?:ruary)?|Mar(?:ch)?|Apr(?:il)?|May|June?|July?|Aug(?:ust)?|Sep(?:t(?:ember)?)?|Oct(?:ober)?|Nov(?:ember)?|Dec(?:ember)?)";

export interface Rule {
  /** A cheap global search. The patterns run only on the text around its matches. */
  cue: RegExp;
  /** From `compilePatterns`. Each capture group that takes part in a match is masked. */
  patterns: RegExp[];
  /** Captures that identify nobody. */
  except?: RegExp;
}

export const compilePatterns = (...sources: string[]): RegExp[] => sources.map((source) => new RegExp(source, "dg"));

/** No pattern extends further than this from its cue. */
const CUE_RADIUS = 120;

/** Calls `visit` on each match of a global pattern. Not `matchAll`, which copies the pattern on every call. */
export function forEachMatch(text: string, pattern: RegExp, visit: (match: RegExpExecArray) => void): void {
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) visit(match);
}

/** The spans of every capture group, in every match of `patterns`, which have the flags `d` and `g`. */
export function findCaptures(text: string, patterns: RegExp[], except?: RegExp): Span[] {
  const spans: Span[] = [];
  for (const pattern of patterns)
    forEachMatch(text, pattern, ({ indices }) => {
      for (const span of indices?.slice(1) ?? []) if (span && !except?.test(text.slice(...span))) spans.push(span);
    });
  return spans;
}

export function findByRules(text: string, rules: Rule[]): Span[] {
  return rules.flatMap(({ cue, patterns, except }) =>
    findCueWindows(text, cue).flatMap((window) =>
      findCaptures(text.slice(...window), patterns, except).map((span) => moveSpan(span, window[0])),
    ),
  );
}

function findCueWindows(text: string, cue: RegExp): Span[] {
  const windows: Span[] = [];
  forEachMatch(text, cue, ({ index }) => {
    const last = windows.at(-1);
    if (last && index - CUE_RADIUS <= last[1]) last[1] = index + CUE_RADIUS;
    else windows.push([Math.max(0, index - CUE_RADIUS), index + CUE_RADIUS]);
  });
  return windows;
}

const CONTEXT_LENGTH = 60;

/** The text on each side of `span`, up to `CONTEXT_LENGTH` characters and within its line. */
export function getContext(text: string, [start, end]: Span): { before: string; after: string } {
  const before = text.slice(Math.max(0, start - CONTEXT_LENGTH), start);
  return {
    before: before.slice(before.lastIndexOf("\n") + 1),
    after: text.slice(end, end + CONTEXT_LENGTH).split("\n", 1)[0] as string,
  };
}
