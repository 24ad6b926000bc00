import { getLineBreak } from "../rejoin.ts";
import { type Cell, formatRow } from "../table-row.ts";
import { type Block, buildBlocks, type Region } from "./blocks.ts";
import { findColumns } from "./columns.ts";
import { type Box, getBounds, groupOverlapping } from "./geometry.ts";
import type { PagePiece } from "./pieces.ts";

/** A name is at least this many times the size of the text in the sidebar beside it. */
const TITLE_SCALE = 1.3;

/** A region's text in reading order, with `WRAP` markers: one column and then the other, and otherwise row by row. */
export function formatRegion(pieces: PagePiece[], region: Region): string {
  const columns = findColumns(pieces);
  if (!columns) return formatRows(buildBlocks(pieces, region));
  const { left, right } = columns;
  const inColumns = new Set([...left, ...right]);
  const { top } = getBounds([...inColumns]);
  const { above = [], below = [] } = Object.groupBy(
    pieces.filter((piece) => !inColumns.has(piece)),
    (piece) => (piece.top <= top ? "above" : "below"),
  );
  const rightEdge = getBounds(right).left;
  // The name at the top of the main column stays the first line, ahead of a sidebar.
  const title = left.every(({ size }) => size * TITLE_SCALE <= (right[0] as PagePiece).size) ? right.splice(0, 1) : [];
  return [
    formatRegion(above, region),
    title[0]?.text,
    formatRegion(left, { left: region.left, right: rightEdge - (left[0] as PagePiece).size, isCell: false }),
    formatRegion(right, { ...region, left: rightEdge }),
    formatRegion(below, region),
  ]
    .filter(Boolean)
    .join("\n\n");
}

/** Blocks side by side are the cells of a row. */
function formatRows(blocks: Block[]): string {
  let text = "";
  let previous: { columns: Box[]; last: PagePiece } | undefined;
  for (const row of groupOverlapping(blocks, "y")) {
    const groups = groupOverlapping(row, "x");
    const { first } = row[0] as Block;
    const { last } = row.reduce((a, b) => (b.bottom > a.bottom ? b : a));
    const aligned = alignCells(groups, previous?.columns ?? []);
    const isSameTable = groups.length > 1 && previous && previous.columns.length > 1;
    if (previous) text += isSameTable ? "\n" : getLineBreak(previous.last, first);
    text +=
      groups.length > 1 ? formatRow(joinLabels((aligned ?? groups).map(readCell))).join("\n") : readOverlapping(row);
    previous = { columns: aligned && previous ? previous.columns : groups.map(getBounds), last };
  }
  return text;
}

const readCell = (blocks: Block[]): Cell => formatRows(blocks).split("\n").filter(Boolean);

const readOverlapping = (blocks: Block[]): string =>
  blocks
    .toSorted((a, b) => Math.round(a.first.y - b.first.y) || a.left - b.left)
    .map(({ text }) => text)
    .join("\n");

/** A borderless row with its empty cells, if its `groups` lie under some of the `columns` of the row above. */
function alignCells(groups: Block[][], columns: Box[]): Block[][] | undefined {
  if (groups.length < 2 || columns.length < 3 || groups.length >= columns.length) return undefined;
  const cells: Block[][] = columns.map(() => []);
  for (const group of groups) {
    const { left, right } = getBounds(group);
    const [column, another] = columns.filter((other) => other.left < right && other.right > left);
    const cell = column && cells[columns.indexOf(column)];
    if (!cell || cell.length || another) return undefined;
    cell.push(...group);
  }
  return cells;
}

/** A label that ends in a colon needs no separator from its value. */
function joinLabels(cells: Cell[]): Cell[] {
  const joined: Cell[] = [];
  for (const cell of cells) {
    const [label, secondLine] = joined.at(-1) ?? [];
    const isValue = cell.length > 0 && !/[:：]$/.test(cell[0] as string);
    if (label && !secondLine && isValue && /[:：]$/.test(label))
      joined.splice(-1, 1, cell.with(0, `${label} ${cell[0]}`));
    else joined.push(cell);
  }
  return joined;
}
