import { measureContrast } from "../visibility.ts";
import { type Box, getBounds, splitRuns } from "./geometry.ts";
import type { Bitmap } from "./page.ts";

/** A border or the edge of a shaded area. For a horizontal one, `position` is its y, and `start` and `end` are x. */
interface Rule {
  position: number;
  start: number;
  end: number;
}

/** Rules that touch one another and enclose at least two cells side by side. */
export interface Grid extends Box {
  horizontal: Rule[];
  vertical: Rule[];
}

/** In points: rules this close are one, such as both sides of a thick or a double border. */
const TOLERANCE = 3.5;
const MIN_RULE_LENGTH = 7;
/** In points. A narrower gap between rules is the spacing between cells. */
const MIN_CELL_SIZE = 6;
const MIN_EDGE_CONTRAST = 8;
/** More rules than this are a picture's texture. */
const MAX_RULE_COUNT = 1500;

/** The tables of a page that was rendered without its text, inner ones first. Pixels show a border however it is drawn. */
export function findGrids(background: Bitmap): Grid[] {
  const [horizontal, vertical] = [findRules(background, "x"), findRules(background, "y")];
  if (horizontal.length + vertical.length > MAX_RULE_COUNT) return [];
  const unvisited = { horizontal: new Set(horizontal), vertical: new Set(vertical) };
  const extractTouching = (rule: Rule, others: Set<Rule>): Rule[] =>
    [...others].filter(
      (other) => isCovering(rule, other.position) && isCovering(other, rule.position) && others.delete(other),
    );
  const grids: Grid[] = [];
  for (const seed of unvisited.vertical) {
    unvisited.vertical.delete(seed);
    const group = { horizontal: [] as Rule[], vertical: [seed] };
    for (const rule of group.vertical)
      for (const crossing of extractTouching(rule, unvisited.horizontal)) {
        group.horizontal.push(crossing);
        group.vertical.push(...extractTouching(crossing, unvisited.vertical));
      }
    const bounds = getBounds([
      ...group.horizontal.map(({ position, start, end }) => ({
        left: start,
        right: end,
        top: position,
        bottom: position,
      })),
      ...group.vertical.map(({ position, start, end }) => ({
        left: position,
        right: position,
        top: start,
        bottom: end,
      })),
    ]);
    const inner = group.vertical.filter(
      ({ position }) => position > bounds.left + TOLERANCE && position < bounds.right - TOLERANCE,
    );
    if (group.horizontal.length > 1 && inner.length) grids.push({ ...bounds, ...group, vertical: inner });
  }
  return grids.sort((a, b) => (a.right - a.left) * (a.bottom - a.top) - (b.right - b.left) * (b.bottom - b.top));
}

const isCovering = ({ start, end }: Rule, position: number): boolean =>
  position > start - TOLERANCE && position < end + TOLERANCE;

/** Runs of one colour along `axis` that differ from the pixels beside them. */
function findRules({ pixels, width, height, scale }: Bitmap, axis: "x" | "y"): Rule[] {
  const [lineCount, length, across, along] = axis === "x" ? [height, width, width, 1] : [width, height, 1, width];
  const rules: Rule[] = [];
  for (let line = 1; line < lineCount; line++) {
    let [start, color] = [-1, 0];
    for (let offset = 0, index = line * across; offset <= length; offset++, index += along) {
      const pixel = offset < length ? (pixels[index] as number) : 0;
      const beside = offset < length ? (pixels[index - across] as number) : 0;
      const isEdge = pixel !== beside && measureContrast(pixel, beside) >= MIN_EDGE_CONTRAST;
      if (start >= 0 && (!isEdge || pixel !== color)) {
        if (offset - start >= MIN_RULE_LENGTH * scale)
          rules.push({ position: line / scale, start: start / scale, end: offset / scale });
        start = -1;
      }
      if (isEdge && start < 0) [start, color] = [offset, pixel];
    }
  }
  return mergeRules(rules);
}

function mergeRules(rules: Rule[]): Rule[] {
  let anchor = rules[0]?.position ?? 0;
  const lines = splitRuns(rules, ({ position }) => {
    const isApart = position - anchor > TOLERANCE;
    if (isApart) anchor = position;
    return isApart;
  });
  return lines.flatMap((line) => {
    const merged: Rule[] = [];
    const position = ((line[0] as Rule).position + (line.at(-1) as Rule).position) / 2;
    for (const { start, end } of line.sort((a, b) => a.start - b.start)) {
      const last = merged.at(-1);
      if (last && start < last.end + TOLERANCE) last.end = Math.max(last.end, end);
      else merged.push({ position, start, end });
    }
    return merged;
  });
}

export function hasGridBorder(grids: Grid[], left: number, right: number, y: number): boolean {
  return grids.some(({ vertical }) =>
    vertical.some(
      ({ position, start, end }) => position > left - 1 && position < right + 1 && y - 2 > start && y - 2 < end,
    ),
  );
}

/** A grid's cells, row by row. A cell that spans rows is the same object in each of them. */
export function listCells(grid: Grid): Box[][] {
  const positions = [grid.top, ...grid.horizontal.map(({ position }) => position), grid.bottom].sort((a, b) => a - b);
  let previousRow: Box[] = [];
  return positions.flatMap((top, index) => {
    const bottom = positions[index + 1] ?? top;
    if (bottom - top < MIN_CELL_SIZE) return [];
    const middle = (top + bottom) / 2;
    const borders = grid.vertical.filter(({ start, end }) => start < middle && middle < end);
    const edges = [grid.left, ...borders.map(({ position }) => position).sort((a, b) => a - b), grid.right];
    const ceilings = grid.horizontal.filter(({ position }) => Math.abs(position - top) < MIN_CELL_SIZE);
    previousRow = edges.slice(1).flatMap((right, column) => {
      const cell = { left: edges[column] as number, top, right, bottom };
      if (right - cell.left < MIN_CELL_SIZE) return [];
      if (ceilings.some((rule) => isCovering(rule, cell.left + 2) && isCovering(rule, right - 2))) return cell;
      const above = previousRow.find(
        (other) => Math.abs(other.left - cell.left) + Math.abs(other.right - right) < MIN_CELL_SIZE,
      );
      return above ? Object.assign(above, { bottom }) : cell;
    });
    return [previousRow];
  });
}
