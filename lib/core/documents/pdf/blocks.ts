import { FULL_LINE_SLACK, findWrap, type LineSpace, MIN_PARAGRAPH_WIDTH, measureColumns } from "../rejoin.ts";
import { isSpreadWord } from "../wrap.ts";
import { type Box, getBounds } from "./geometry.ts";
import type { PagePiece } from "./pieces.ts";

/** The horizontal extent that text is set in. A cell's is exact; a page's or a column's is an estimate. */
export interface Region {
  left: number;
  right: number;
  isCell: boolean;
}

/** A paragraph, a list item, a value or a whole table. */
export interface Block extends Box {
  text: string;
  first: PagePiece;
  last: PagePiece;
}

/** How many pieces, in order from the top, are searched for a piece's neighbours. */
const SEARCH_WINDOW = 40;
const DATE_RANGE = /^(?:19|20)\d\d[\d. ]*[~–-] ?\S/;

/** Joins each piece to the one under it where the line was wrapped. */
export function buildBlocks(pieces: PagePiece[], region: Region): Block[] {
  const ranks = new Map(pieces.toSorted((a, b) => a.order - b.order).map((piece, rank) => [piece, rank]));
  const sorted = pieces.toSorted((a, b) => a.y - b.y || a.left - b.left);
  const measureColumn = measureColumns(pieces, region.right);
  const blocks = new Map<PagePiece, Block>();
  for (const [index, piece] of sorted.entries()) {
    const block = blocks.getOrInsertComputed(piece, () => ({
      ...getBounds([piece]),
      text: piece.text,
      first: piece,
      last: piece,
    }));
    const nearby = sorted.slice(Math.max(0, index - SEARCH_WINDOW), index + SEARCH_WINDOW);
    const next = findPieceBelow(piece, nearby);
    if (!next || blocks.has(next) || next.hasMarker || next.isTable || piece.isTable) continue;
    const isDrawnNext = ranks.get(next) === (ranks.get(piece) as number) + 1;
    const space = measureSpace(piece, next, nearby, region, measureColumn(piece));
    const isCertain = space.isCertain && isDrawnNext && !startsRow(next, nearby, space);
    const isStacked = isDrawnNext && next.y - piece.y < piece.size * 2.3 && isSpreadWord([piece.text, next.text]);
    const separator = isStacked ? "" : findWrap(piece, next, { ...space, isCertain });
    if (separator === undefined) continue;
    blocks.set(
      next,
      Object.assign(block, getBounds([block, next]), { text: block.text + separator + next.text, last: next }),
    );
  }
  return [...new Set(blocks.values())];
}

/** Whether the pieces beside `piece` make its line an entry of its own, as in cells that list dates and schools. */
function startsRow(piece: PagePiece, nearby: PagePiece[], above: LineSpace): boolean {
  const beside = nearby.filter((other) => other !== piece && Math.abs(other.y - piece.y) < piece.size / 2);
  return beside.some(({ text }) => DATE_RANGE.test(text)) || (beside.length > 1 && above.room > FULL_LINE_SLACK);
}

/** The piece under `piece`, unless several share that line, as the cells of a row do. */
function findPieceBelow(piece: PagePiece, nearby: PagePiece[]): PagePiece | undefined {
  const isUnder = (other: PagePiece): boolean =>
    other.y > piece.y + piece.size / 2 && other.left < piece.right && other.right > piece.left;
  const [next, second] = nearby.filter(isUnder);
  return next && second && second.y - next.y < next.size / 2 ? undefined : next;
}

function measureSpace(
  piece: PagePiece,
  next: PagePiece,
  nearby: PagePiece[],
  region: Region,
  column: LineSpace,
): LineSpace {
  const { size } = piece;
  const toTheRight = nearby.filter(
    ({ left, y }) => left > Math.max(piece.right, next.right) && Math.abs(y - piece.y) < size * 8,
  );
  const neighbors = toTheRight.filter(({ top, bottom }) => top < next.bottom && bottom > piece.top);
  if (neighbors.length) {
    // A table is drawn cell by cell, so two lines that both precede the next cell share a cell.
    const isCertain = neighbors.every(({ order }) => order > next.order);
    return { room: (getBounds(toTheRight).left - piece.right) / size - 1, isCertain, isBounded: true };
  }
  const unusedWidth = (region.right - piece.right) / size;
  if (region.isCell) {
    const indent = (piece.left - region.left) / size;
    const isCentered =
      Math.abs(piece.left + piece.right - next.left - next.right) < size && Math.abs(indent - unusedWidth) < 1;
    return { room: isCentered ? unusedWidth + indent : unusedWidth, isCertain: true, isBounded: true };
  }
  const isShort = piece.right - piece.left <= size * MIN_PARAGRAPH_WIDTH;
  if (isShort) return { room: Math.max(column.room, unusedWidth - 3), isCertain: false, isBounded: true };
  // In a sidebar, the longer items of a list fill the line too.
  return { ...column, isCertain: column.isCertain && piece.right - piece.left > size * MIN_PARAGRAPH_WIDTH * 1.5 };
}
