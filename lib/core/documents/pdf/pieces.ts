import type { Piece } from "../rejoin.ts";
import { hasSuffix, isSpreadWord } from "../wrap.ts";
import { type Box, splitRuns } from "./geometry.ts";
import { type BorderTest, CELL_GAP, SPACE_GAP, type Word } from "./words.ts";

/** A piece on a PDF page, or a whole table, whose `text` then has a line for each row. */
export interface PagePiece extends Piece, Box {
  /** Ascends in drawing order. */
  order: number;
  /** A bullet or an icon is drawn before it, so it continues no line. */
  hasMarker?: boolean;
  isTable?: boolean;
}

const MARKER = /^(?:[^\p{L}\d]|\(?(?:\d{1,2}|[a-z가나다라마])[.)])$/u;
/** Gaps, in ems. */
const MARKER_GAP = 4;
const SPREAD_GAP = 8;
const UNSPACED_GAP = 0.8;
/** Word processors leave up to a quarter of an em between Hangul and digits or Latin letters. */
const SCRIPT_GAP = 0.32;
/** Between words that are drawn far apart in order, and may be in different columns. */
const UNORDERED_GAP = 0.6;
const MAX_LINE_WORDS = 20;

export function createPiece(
  text: string,
  left: number,
  right: number,
  y: number,
  size: number,
  order: number,
): PagePiece {
  return {
    text,
    left,
    right,
    y,
    size,
    order,
    top: y - size * 0.75,
    bottom: y + size * 0.2,
    firstWordWidth: right - left,
  };
}

/** Joins words of one direction into pieces, by position, whatever order they were drawn in. */
export function buildPieces(words: Word[], hasBorder: BorderTest): PagePiece[] {
  const cellStarts = findCellStarts(words);
  // TeX draws no spaces. Where a file does, a gap without one separates cells.
  const drawsSpaces = words.filter(({ isBeforeSpace }) => isBeforeSpace).length * 4 > words.length;
  const pieces: PagePiece[] = [];
  /** By rounded baseline: the rightmost piece so far, and its last word. */
  const lineEnds = new Map<number, { piece: PagePiece; last: Word }>();
  const canAppend = (word: Word, { piece, last }: { piece: PagePiece; last: Word }): boolean => {
    const size = Math.min(word.style.size, piece.size);
    const gap = (word.left - piece.right) / size;
    if (gap < -0.6 || (gap > SPACE_GAP && hasBorder(piece.right, word.left, word.y))) return false;
    if (MARKER.test(piece.text)) return gap < MARKER_GAP;
    if (Math.abs(word.order - last.order) > MAX_LINE_WORDS) return gap < UNORDERED_GAP;
    const excess = gap - Math.max(measureLetterSpacing(last), measureLetterSpacing(word)) * 2;
    if (last.isBeforeSpace) return excess < CELL_GAP;
    if (cellStarts.get(getColumnKey(word))?.some(({ y }) => Math.abs(y - word.y) < size * 5)) return excess < 0.25;
    return excess < (drawsSpaces ? UNSPACED_GAP : CELL_GAP);
  };
  for (const word of words.toSorted((a, b) => a.left - b.left)) {
    const maxExtent = Math.min(Math.ceil(word.style.size * 0.45), 30);
    const candidates = Array.from({ length: maxExtent * 2 + 1 }, (_, index) =>
      lineEnds.get(Math.round(word.y) - maxExtent + index),
    );
    const lineEnd = candidates.find((candidate) => candidate && canAppend(word, candidate));
    if (lineEnd) {
      appendWord(lineEnd.piece, lineEnd.last, word);
      lineEnd.last = word;
    } else {
      const piece = createPiece(word.text, word.left, word.right, word.y, word.style.size, word.order);
      pieces.push(Object.assign(piece, { endsInSpace: word.isBeforeSpace }));
      lineEnds.set(Math.round(word.y), { piece, last: word });
    }
  }
  return joinSpreadWords(pieces, hasBorder);
}

function appendWord(piece: PagePiece, last: Word, word: Word): void {
  const gap = (word.left - piece.right) / Math.max(word.style.size, last.style.size);
  const spacing = Math.max(measureLetterSpacing(last), measureLetterSpacing(word));
  const isAttached = /[가-힣]$/.test(last.text)
    ? /^[.,)]/.test(word.text)
    : hasSuffix(last.text, word.text) || last.text.endsWith("(");
  const minGap = isAttached ? SCRIPT_GAP : SPACE_GAP;
  const isSpaced = gap > minGap + spacing || (last.isBeforeSpace && word.order === last.order + 1);
  // A bullet has its own size and baseline, and may be drawn apart from its text.
  const isAfterMarker = MARKER.test(piece.text);
  if (isAfterMarker) piece.order = word.order;
  if (isAfterMarker || (word.style.size > piece.size && /\p{L}/u.test(word.text))) {
    const { y, size, top, bottom } = createPiece("", 0, 0, word.y, word.style.size, 0);
    Object.assign(piece, { y, size, top, bottom });
  }
  piece.text += (isSpaced ? " " : "") + word.text;
  piece.right = Math.max(piece.right, word.right);
  piece.endsInSpace = word.isBeforeSpace;
  if (!piece.text.includes(" ")) piece.firstWordWidth = piece.right - piece.left;
}

/** In ems. */
function measureLetterSpacing({ glyphs: [first, second], style }: Word): number {
  return first && second ? Math.max(0, (second.left - first.right) / style.size) : 0;
}

/** The words that follow a wide gap, by column. In a nearby row of that table the gap may be narrow. */
function findCellStarts(words: Word[]): Map<number, Word[]> {
  const starts = words.filter((word, index) => {
    const previous = words[index - 1];
    const { size } = word.style;
    return previous && Math.abs(word.y - previous.y) < size / 2 && word.left - previous.right > size * CELL_GAP;
  });
  return Map.groupBy(starts, getColumnKey);
}

const getColumnKey = ({ left }: Word): number => Math.round(left * 10);

/** Korean forms spread a label's syllables evenly across its cell. */
function joinSpreadWords(pieces: PagePiece[], hasBorder: BorderTest): PagePiece[] {
  let firstGap: number | undefined;
  const inLineOrder = pieces.toSorted((a, b) => Math.round(a.y) - Math.round(b.y) || a.left - b.left);
  return splitRuns(inLineOrder, (piece, previous) => {
    const gap = piece.left - previous.right;
    const continues =
      piece.text.length === 1 &&
      previous.text.length === 1 &&
      Math.abs(piece.y - previous.y) < 1 &&
      gap < piece.size * SPREAD_GAP &&
      Math.abs(gap - (firstGap ?? gap)) < piece.size / 3 &&
      !hasBorder(previous.right, piece.left, piece.y);
    firstGap = continues ? (firstGap ?? gap) : undefined;
    return !continues;
  }).flatMap((run) => {
    const syllables = run.map(({ text }) => text);
    if (!isSpreadWord(syllables)) return run;
    return { ...(run[0] as PagePiece), text: syllables.join(""), right: (run.at(-1) as PagePiece).right };
  });
}
