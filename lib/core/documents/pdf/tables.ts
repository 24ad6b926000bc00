import { formatRow } from "../table-row.ts";
import type { Box } from "./geometry.ts";
import { type Grid, listCells } from "./grids.ts";
import { formatRegion } from "./layout.ts";
import type { PagePiece } from "./pieces.ts";

/** In points. */
const MAX_CELL_PADDING = 10;

function containsCenter(box: Box, { left, right, top, bottom }: Box): boolean {
  const [x, y] = [(left + right) / 2, (top + bottom) / 2];
  return x >= box.left && x < box.right && y >= box.top && y < box.bottom;
}

/** Replaces the pieces inside `grid` with one piece that holds its rows. */
export function collapseTable(pieces: PagePiece[], grid: Grid): PagePiece[] {
  const inside = pieces.filter((piece) => containsCenter(grid, piece));
  const [first] = inside;
  if (!first) return pieces;
  const rows = listCells(grid);
  const cells = [...new Set(rows.flat())];
  const contents = Map.groupBy(inside, (piece) => cells.find((cell) => containsCenter(cell, piece)));
  let padding = MAX_CELL_PADDING;
  let crossingCount = 0;
  for (const [cell, content] of contents)
    for (const { left, right, size } of content) {
      if (!cell || left < cell.left - size || right > cell.right + size) crossingCount++;
      else padding = Math.max(0, Math.min(padding, left - cell.left));
    }
  // Shapes that text runs across are decoration.
  if (contents.has(undefined) || contents.size < 2 || crossingCount * 5 > inside.length) return pieces;

  const lines = rows.flatMap((row) => {
    const rowContents = row.map((cell) => {
      const content = contents.get(cell) ?? [];
      contents.delete(cell);
      return { content, left: cell.left + padding, right: cell.right - padding };
    });
    return formatCells(rowContents);
  });
  const { left, top, right, bottom } = grid;
  const table = { ...first, left, top, right, bottom, y: top + first.size, text: lines.join("\n"), isTable: true };
  return [...pieces.filter((piece) => !containsCenter(grid, piece)), table];
}

function formatCells(cells: { content: PagePiece[]; left: number; right: number }[]): string[] {
  const results = cells.map(({ content, left, right }) => {
    const layOut = (isCell: boolean): string[] =>
      formatRegion(content, { left, right, isCell }).split("\n").filter(Boolean);
    return { layOut, lines: layOut(true), baselineCount: new Set(content.map(({ y }) => Math.round(y))).size };
  });
  // Beside a list of as many lines, such as dates, a full line is an entry of its own and no wrap.
  const listLengths = results
    .filter((cell) => cell.lines.length === cell.baselineCount)
    .map(({ lines }) => lines.length);
  return formatRow(
    results.map(({ layOut, lines, baselineCount }) =>
      lines.length < baselineCount && listLengths.includes(baselineCount) ? layOut(false) : lines,
    ),
  );
}
