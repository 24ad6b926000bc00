import { canContinue } from "../rejoin.ts";
import { isSectionHeading } from "../table-row.ts";
import { hasUnfinishedSentence } from "../wrap.ts";
import { getBounds, groupOverlapping, splitRuns } from "./geometry.ts";
import type { PagePiece } from "./pieces.ts";

/** Two independent columns, each sorted from the top. */
export interface Columns {
  left: PagePiece[];
  right: PagePiece[];
  gutter: number;
}

const DOCUMENT_TITLE = /^(?:이 ?력 ?서|r[eé]sum[eé]|cv|curriculum vitae)$/i;
const DATE = /(?:19|20)\d\d(?!\d)|\d\d\.\d\d/;
/** In ems. */
const MIN_GUTTER = 0.4;
const BLANK_LINE = 0.8;
const BASELINE_TOLERANCE = 0.3;
/** In characters. */
const MIN_PROSE_LENGTH = 25;
/** A page with more is a chart or a data sheet, and searching it for columns would take seconds. */
const MAX_PIECE_COUNT = 1000;

/** The largest part of a region that is set in two columns, if any. The columns of a table do not count. */
export function findColumns(pieces: PagePiece[]): Columns | undefined {
  if (pieces.length > MAX_PIECE_COUNT) return undefined;
  const sorted = pieces.toSorted((a, b) => a.top - b.top);
  const linesAbove = findLastLines(sorted);
  const countPieces = ({ left, right }: Columns): number => left.length + right.length;
  const candidates: Columns[] = [];
  for (const x of new Set(pieces.map(({ left }) => Math.floor(left / 4) * 4))) {
    const isCrossing = ({ left, right }: PagePiece): boolean => left < x && right > x;
    const isAcrossGutter = (piece: PagePiece): boolean =>
      isCrossing(piece) || isCrossing(linesAbove.get(piece) ?? piece);
    const runs = splitRuns(sorted, (piece, previous) => isAcrossGutter(piece) || isAcrossGutter(previous));
    // One section of a run may be prose in two columns.
    const sections = runs
      .flatMap(splitSections)
      .filter((section) => section.filter(({ text }) => text.length <= MIN_PROSE_LENGTH).length * 4 <= section.length);
    for (const run of [...runs, ...sections]) {
      const isLeft = (piece: PagePiece): boolean => piece.left < x;
      const { left = [], right = [] } = Object.groupBy(findCore(run, isLeft), (piece) =>
        isLeft(piece) ? "left" : "right",
      );
      if (left.length < 2 || right.length < 2) continue;
      if (run.at(-1) !== sorted.at(-1)) trimNextSection(left, right);
      const gutter = getBounds(right).left - getBounds(left).right;
      if (gutter > (right[0] as PagePiece).size * MIN_GUTTER && isIndependentPair(left, right))
        candidates.push({ left, right, gutter });
    }
  }
  return candidates.sort((a, b) => countPieces(b) - countPieces(a) || b.gutter - a.gutter)[0];
}

/** Maps each piece that ends a paragraph, alone on its line, to the line above it. */
function findLastLines(sorted: PagePiece[]): Map<PagePiece, PagePiece> {
  const entries = sorted.flatMap((piece, index): [PagePiece, PagePiece][] => {
    const [above, below] = [sorted[index - 1], sorted[index + 1]];
    const isOnlyOnLine = above && above.bottom <= piece.top && (!below || below.top > piece.bottom);
    return isOnlyOnLine && piece.top - above.bottom < piece.size * BLANK_LINE && !isHeading(piece)
      ? [[piece, above]]
      : [];
  });
  return new Map(entries);
}

/** Splits pieces, sorted from the top, at each blank line across the whole width. */
const splitSections = (pieces: PagePiece[]): PagePiece[][] =>
  splitRuns(pieces, ({ top, size }, previous) => top - previous.bottom > size * BLANK_LINE);

/** Where one side is drawn and then the other, drops the rows above and below them, such as a page's header. */
function findCore(run: PagePiece[], isLeft: (piece: PagePiece) => boolean): PagePiece[] {
  const passes = splitPasses(run, isLeft);
  const index = passes.findIndex((pass, index) => pass.length > 2 && (passes[index + 1]?.length ?? 0) > 2);
  if (index < 0) return run;
  const core = passes.slice(index, index + 2).flat();
  const { top, bottom } = getBounds(core);
  const inside = run.filter((piece) => piece.bottom > top && piece.top < bottom);
  return inside.length === core.length && core.length * 2 > run.length ? inside : run;
}

/** The pieces in drawing order, split wherever drawing moves to the other side. */
function splitPasses(pieces: PagePiece[], isLeft: (piece: PagePiece) => boolean): PagePiece[][] {
  const inDrawingOrder = pieces.toSorted((a, b) => a.order - b.order);
  return splitRuns(inDrawingOrder, (piece, previous) => isLeft(piece) !== isLeft(previous));
}

/** Short lines under both columns, such as a heading, belong to the full-width text that follows. */
function trimNextSection(left: PagePiece[], right: PagePiece[]): void {
  const { bottom } = getBounds(right);
  const lastOrder = right.reduce((most, { order }) => Math.max(most, order), 0);
  const index = left.findIndex(({ top, order }) => top > bottom && order > lastOrder);
  if (index > 1 && (left[0] as PagePiece).order < lastOrder) left.length = index;
}

/** Tells two flows of text from the rows of a table, by baselines, headings and drawing order. */
function isIndependentPair(left: PagePiece[], right: PagePiece[]): boolean {
  const sharedLineCount = Math.min(countLinesBeside(left, right), countLinesBeside(right, left));
  if (sharedLineCount < 2) return false;
  const [minor, major] = left.length <= right.length ? [left, right] : [right, left];
  const findBeside = indexBaselines(major);
  const aligned = minor.filter((piece) => findBeside(piece) !== undefined);
  const areBothHeaded = hasOwnHeading(right, left) && left.slice(0, -1).some(isHeading) && !left.every(isHeading);
  const isRowLabel = (piece: PagePiece): boolean =>
    (piece.text.length < 40 && (DATE.test(piece.text) || /[:：]$/.test(piece.text))) ||
    (!areBothHeaded && isHeading(piece));
  if (aligned.filter(isRowLabel).length * 2 >= minor.length || minor.every(isRowLabel)) return false;

  // No table starts a row in the middle of another cell's sentence.
  const interruptions = aligned.flatMap((piece) => {
    const index = findBeside(piece) as number;
    const [above, line] = [major[index - 1], major[index] as PagePiece];
    const isMidSentence =
      above &&
      above.text.length > MIN_PROSE_LENGTH &&
      canContinue(above.text, line.text) &&
      hasUnfinishedSentence(above.text, line.text);
    return isMidSentence ? [{ isDrawnByLine: isInterleaved(above, line, minor) }] : [];
  });
  const rightEdge = getBounds(right).left;
  const switchCount = splitPasses([...left, ...right], (piece) => piece.left < rightEdge).length - 1;
  const isDrawnByColumn = sharedLineCount > 2 && switchCount <= Math.max(1, minor.length / 3);
  if (!isDrawnByColumn && !areBothHeaded && hasCommonRows(left, right)) return false;
  const isWoven = interruptions.filter(({ isDrawnByLine }) => isDrawnByLine).length * 3 >= Math.max(minor.length, 4);
  if (isWoven) return true;
  // Values beside their labels, such as right-aligned places, however they are drawn.
  const findLeftLine = indexBaselines(left);
  if (!interruptions.length && right.every((piece) => findLeftLine(piece) !== undefined && !isHeading(piece)))
    return false;
  if (aligned.length < minor.length * 0.9) return isDrawnByColumn || areBothHeaded;
  if (interruptions.length) return isDrawnByColumn || areBothHeaded;
  return left.length !== right.length && (areBothHeaded || (isDrawnByColumn && minor.some(isHeading)));
}

/** Returns a function that finds the index of the piece of `side` on a given piece's baseline. */
function indexBaselines(side: PagePiece[]): (piece: PagePiece) => number | undefined {
  const indexes = new Map(side.map(({ y }, index) => [Math.round(y), index]));
  return ({ y, size }) => {
    const maxExtent = Math.min(Math.round(size * BASELINE_TOLERANCE), 10);
    for (let offset = -maxExtent; offset <= maxExtent; offset++)
      if (indexes.has(Math.round(y) + offset)) return indexes.get(Math.round(y) + offset);
    return undefined;
  };
}

function countLinesBeside(side: PagePiece[], other: PagePiece[]): number {
  const { top, bottom } = getBounds(other);
  const beside = side.filter((piece) => piece.bottom > top && piece.top < bottom);
  return groupOverlapping(beside, "y").length;
}

/** Whether every group of lines on the left starts level with one on the right, as the rows of a table do. */
function hasCommonRows(left: PagePiece[], right: PagePiece[]): boolean {
  const listStarts = (side: PagePiece[]): number[] =>
    splitSections(side).map(([first]) => Math.round((first as PagePiece).top / 3));
  const [leftStarts, rightStarts] = [listStarts(left).slice(1), new Set(listStarts(right))];
  return leftStarts.length > 0 && leftStarts.every((start) => rightStarts.has(start));
}

const isHeading = ({ text }: PagePiece): boolean => isSectionHeading(text);

/** A heading beside plain text is the header of a table's column. */
function hasOwnHeading(side: PagePiece[], other: PagePiece[]): boolean {
  const isBeside = (a: PagePiece, b: PagePiece): boolean => a !== b && Math.abs(a.y - b.y) < 1;
  const headings = side.filter((piece) => isHeading(piece) && !DOCUMENT_TITLE.test(piece.text)).slice(0, 10);
  return headings.some((heading) =>
    [...side, ...other].every((piece) => !isBeside(piece, heading) || isHeading(piece)),
  );
}

/** Whether one of `others` is drawn between two lines of a paragraph. */
function isInterleaved(above: PagePiece, line: PagePiece, others: PagePiece[]): boolean {
  return others.some(({ order }) => order > above.order && order < line.order);
}
