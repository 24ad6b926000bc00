import { isEnglishSentenceEnd } from "./english-ends.ts";
import {
  BARE_ENDING,
  findRegister,
  isPunctuatedSentenceEnd,
  isUnpunctuatedSentenceEnd,
  type Register,
} from "./korean-ends.ts";
import { findSpans, type Span } from "./span.ts";
import { BULLET, findLines, splitLines } from "./split-lines.ts";

const EMOTICON = String.raw`[ㄱ-ㅣ]{2,}|[ㅋㅎㅠㅜ]|\^[_.-]?\^+;*|[:;]-?[)D](?!\w)|(?![©®™▶▪◀↔✔])\p{Extended_Pictographic}[\u200d\ufe0f\p{Emoji_Modifier}]*`;
const SIGN = `(?:[.!?…。！？]|${EMOTICON})`;
/** A run of punctuation and emoticons, with any closing quotes and an adjacent bracketed note. */
const MARK = new RegExp(
  String.raw`(?: ?${SIGN}|~|;;)(?:${SIGN}|[~;]| ${SIGN}(?![A-Za-z\d]))*["'”’)\]>」』]*(?:\([^()]{1,40}\)(?= |$))?`,
  "gu",
);
/** The length is bounded, which limits the effect and the cost of an unclosed quote. */
const ENCLOSED =
  /“[^“”]{1,300}”|‘[^‘’]{1,200}’|(?<![\dA-Za-z])"[^\s"][^"]{0,300}(?<! )"|(?<![^\s(])'[^\s'][^']{0,200}(?<! )'(?![A-Za-z])|\([^()]{1,200}\)|\[[^[\]]{1,100}\]|<[^\s<>][^<>]{0,100}>|「[^「」]{1,200}」|『[^『』]{1,200}』/g;
const BRACKETED_HEADING =
  /^(?:\[[^\]]{2,60}\]|<[^>]{2,60}>|【[^】]{2,60}】)(?= ?[^\s.,])(?![을를이가은는의와과에로도] |으로|에[서는]|이?라[는고]| ?[a-z:(])/;
/** A quoted phrase is often the subject of its sentence, so it is a heading only when another subject follows. */
const QUOTED_HEADING = /^["“'‘][^"“”'‘’]{2,60}["”'’](?= ?(?:저는|제가|저의|저에게) )/;
const LIST_ITEM = /(?<![^ ])(?:[•⁃] ?)?(\d{1,2}|[a-z])(?:\.\)|[.)]) (?=[^\d\s])/g;
const BULLETED_NUMBER = /^[•⁃] ?\d{1,2}[.)] /;
const JOINS_CHARACTER = /^(?:\p{M}|\u200d|\p{Emoji_Modifier})/u;
/** Characters of context on each side of a candidate end. The bound keeps the running time linear. */
const CONTEXT_LENGTH = 24;

/** Returns sorted, disjoint spans that cover every character except white space. */
export const splitSentences = (text: string): Span[] => splitWithin(text, splitLines(text));

/** `splitSentences` for a document whose wrapped lines are already joined, so that every line break ends a sentence. */
export const splitDocument = (text: string): Span[] => splitWithin(text, findLines(text));

function splitWithin(text: string, lines: Span[]): Span[] {
  return lines.flatMap(([lineStart, lineEnd]) => {
    const line = text.slice(lineStart, lineEnd).replace(/[^\S ]/g, " ");
    return splitSpan(line, [0, line.length], findItemStarts(line))
      .flatMap((item) => splitSpan(line, item, findEnds(line.slice(...item))))
      .map(([start, end]): Span => [lineStart + start, lineStart + end]);
  });
}

/** Splits a span at `offsets`, which are relative to its start, and trims the pieces. */
function splitSpan(line: string, [start, end]: Span, offsets: number[]): Span[] {
  return [0, ...offsets].flatMap((from, index): Span[] => {
    const piece = line.slice(start + from, start + (offsets[index] ?? end - start));
    const first = start + from + piece.length - piece.trimStart().length;
    return piece.trim() ? [[first, first + piece.trim().length]] : [];
  });
}

/** Returns the item offsets of a list on one line. The line starts with an item, and the numbers are consecutive. */
function findItemStarts(line: string): number[] {
  const starts: number[] = [];
  let expected = 0;
  for (const { index, 1: label = "" } of line.matchAll(LIST_ITEM)) {
    if (index > 0 && starts.length === 0) break;
    const ordinal = /\d/.test(label) ? Number(label) : label.charCodeAt(0);
    if (index > 0 && ordinal !== expected) continue;
    starts.push(index);
    expected = ordinal + 1;
  }
  return starts;
}

function findEnds(line: string): number[] {
  // Fast path for text with many one-word lines.
  if (!/[^\w ]/.test(line)) return [];
  const enclosed = new Uint8Array(line.length + 1);
  const openedAt = new Map<number, number>();
  for (const [start, end] of findSpans(line, ENCLOSED)) {
    enclosed.fill(1, start + 1, end);
    openedAt.set(end, start);
  }
  const heading = (BRACKETED_HEADING.exec(line) ?? QUOTED_HEADING.exec(line))?.[0].length ?? 0;
  const opening = heading || ((BULLETED_NUMBER.exec(line) ?? BULLET.exec(line))?.[0].length ?? 0);
  const register = findRegister(line);

  const ends = [heading];
  for (const [start, end] of findCandidates(line)) {
    if (end <= opening || enclosed[end]) continue;
    const from = ends.at(-1) ?? 0;
    const before = line.slice(Math.max(from, start - CONTEXT_LENGTH), start);
    const after = line.slice(end, end + CONTEXT_LENGTH);
    // A quote or a parenthesis that starts inside a Korean sentence precedes that sentence's verb, so it does not end it.
    const opened = openedAt.get(end) ?? 0;
    if (opened < start && opened > from + 2 && /^ (?!저는|제가|[이그] |그[의는] )[가-힣]/.test(after)) continue;
    if (isEnd(before, line.slice(start, end), after, register)) ends.push(end);
  }
  return ends;
}

/** Returns each punctuation mark, and an empty span after each word that can end a sentence without one. */
function findCandidates(line: string): Span[] {
  const marks = findSpans(line, MARK);
  const marked = new Set(marks.map(([start]) => start));
  const bare = findSpans(line, BARE_ENDING).flatMap(([, end]): Span[] => (marked.has(end) ? [] : [[end, end]]));
  return [...marks, ...bare].sort((a, b) => a[0] - b[0]);
}

function isEnd(before: string, mark: string, after: string, register: Register): boolean {
  if (!before.trim() || /^ *[,:)\]]/.test(after) || JOINS_CHARACTER.test(after)) return false;
  if (!mark) return isUnpunctuatedSentenceEnd(before, after, register);
  // A Korean sentence may have a bracket or a quote before its period.
  const word = before.replace(/(?:\([^()]*\)|["'”’)\]>」』]+)$/, "");
  if (/[가-힣]$/.test(word)) return isPunctuatedSentenceEnd(word, mark, after);
  if (!/[.!?…。！？]/.test(mark)) return false;
  if (mark !== "." && /^ ?[가-힣]/.test(after)) return /^ /.test(after) && isPunctuatedSentenceEnd(word, mark, after);
  return /^[。！？]/.test(mark) || isEnglishSentenceEnd(before, mark, after);
}
