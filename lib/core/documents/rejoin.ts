import { BULLET } from "#engines/essay/split-lines";
import { findTokenSeparator, hasUnfinishedSentence, WRAP } from "./wrap.ts";

/** Text on one line with no wide gap in it. `y` is the baseline and grows down the page; `size` is the font's. */
export interface Piece {
  text: string;
  left: number;
  right: number;
  y: number;
  size: number;
  firstWordWidth: number;
  endsInSpace?: boolean;
}

/** The space that a line was set in. */
export interface LineSpace {
  /** Unused width, in ems. */
  room: number;
  /** The right edge is known, so a full line is a wrapped one whatever its words. */
  isCertain: boolean;
  /** The line is in a table cell or a sidebar, where a short one can be full. */
  isBounded: boolean;
}

const OPENS_ENTRY =
  /^(?:(?:19|20)\d\d(?:[./-] ?\d|년 ?\d| ?[~–-])|[A-Z가-힣][\p{L} /-]{0,20}[:：] |[[#=【]|-{3}|[●◦‣–] )/u;
const CLOSED = /(?:[.!?:][\]"'”’)]*|니다)$/;
const COLUMNS = /\t| {3}|\|/;
const CONTACT = /^(?:\S+@\S+|https?:\S+|[\d+(][\d ().-]{8,})$/;
/** In ems. Outside a cell, a shorter line is a list item or a heading. */
export const MIN_PARAGRAPH_WIDTH = 10;
/** In ems. With less unused width, a line may have been broken inside a word. */
export const FULL_LINE_SLACK = 1.6;

export const measureEms = (text: string): number => (text.length + (text.match(/[^ -\u10ff]/g)?.length ?? 0)) / 2;

/** Whether the words allow `next` to be the rest of `line`'s paragraph. */
export function canContinue(line: string, next: string): boolean {
  return (
    !CLOSED.test(line) &&
    !COLUMNS.test(line + next) &&
    (/^다\.(?: |$)/.test(next) ? /[니했였었았한된이있]$/.test(line) : !BULLET.test(next)) &&
    !OPENS_ENTRY.test(next)
  );
}

/** What joins `piece` to the line under it: a separator or a `WRAP` marker. Undefined if `next` starts a new line. */
export function findWrap(piece: Piece, next: Piece, { room, isCertain, isBounded }: LineSpace): string | undefined {
  const { size, text } = piece;
  const drop = (next.y - piece.y) / size;
  if (drop <= 0.5 || drop >= 2.3 || Math.abs(next.size - size) >= size * 0.05) return undefined;
  const isFull = room < FULL_LINE_SLACK;
  const separator = findTokenSeparator(text, next.text, isFull);
  if (separator !== undefined) return separator;
  const isShort = piece.right - piece.left <= size * MIN_PARAGRAPH_WIDTH;
  if (!isBounded && (isShort || Math.abs(next.left - piece.left) >= size * 3)) return undefined;
  if (room >= next.firstWordWidth / size + (isShort ? 0.5 : 1) || !canContinue(text, next.text)) return undefined;
  if (CONTACT.test(text) || (isShort && CONTACT.test(next.text))) return undefined;
  if (!isCertain && !hasUnfinishedSentence(text, next.text)) return undefined;
  if (piece.endsInSpace) return WRAP.spaced;
  if (!isFull) return WRAP.loose;
  return isShort && !text.includes(" ") ? WRAP.overflow : WRAP.tight;
}

/**
 * Returns a function that measures a piece against the longest line with the same indent. The longest line of a list
 * is no edge, so the edge is certain only if it is near `margin` or many lines reach it.
 */
export function measureColumns(pieces: Piece[], margin: number): (piece: Piece) => LineSpace {
  const columns = new Map<number, { edge: number; isCertain: boolean }>();
  return ({ left, right, size }) => {
    const { edge, isCertain } = columns.getOrInsertComputed(Math.round(left), () => {
      const rights = pieces.filter((other) => Math.abs(other.left - left) < size * 3).map((other) => other.right);
      const edge = rights.reduce((a, b) => Math.max(a, b));
      const fullCount = rights.filter((other) => other > edge - size * 2).length;
      return { edge, isCertain: edge > margin - size * 3 || (fullCount > 3 && edge - left > size * 30) };
    });
    return { room: (edge - right) / size, isCertain, isBounded: false };
  };
}

export const getLineBreak = (above: Piece, below: Piece): string =>
  below.y - above.y > above.size * 2.6 ? "\n\n" : "\n";
