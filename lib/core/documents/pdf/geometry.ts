/** In points from the top left of the displayed page. */
export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/** An affine transform, in PDF's order. */
export type Matrix = [number, number, number, number, number, number];

export const transformPoint = ([a, b, c, d, e, f]: Matrix, x: number, y: number): [number, number] => [
  a * x + c * y + e,
  b * x + d * y + f,
];

/** The transform that applies `inner`, then `outer`. */
export function multiplyMatrices(outer: Matrix, [a, b, c, d, e, f]: Matrix): Matrix {
  const linear: Matrix = [outer[0], outer[1], outer[2], outer[3], 0, 0];
  return [...transformPoint(linear, a, b), ...transformPoint(linear, c, d), ...transformPoint(outer, e, f)];
}

/** The box between two opposite corners, transformed. */
export function transformBox(matrix: Matrix, x1: number, y1: number, x2: number, y2: number): Box {
  const [[ax, ay], [bx, by]] = [transformPoint(matrix, x1, y1), transformPoint(matrix, x2, y2)];
  return { left: Math.min(ax, bx), top: Math.min(ay, by), right: Math.max(ax, bx), bottom: Math.max(ay, by) };
}

export const overlaps = (a: Box, b: Box): boolean =>
  a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

export function getBounds(boxes: Box[]): Box {
  const bounds = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
  for (const { left, top, right, bottom } of boxes) {
    bounds.left = Math.min(bounds.left, left);
    bounds.top = Math.min(bounds.top, top);
    bounds.right = Math.max(bounds.right, right);
    bounds.bottom = Math.max(bounds.bottom, bottom);
  }
  return bounds;
}

/** Splits `items` into runs, before each item for which `startsRun` holds. */
export function splitRuns<Item>(items: Item[], startsRun: (item: Item, previous: Item) => boolean): Item[][] {
  const runs: Item[][] = [];
  for (const [index, item] of items.entries()) {
    if (!index || startsRun(item, items[index - 1] as Item)) runs.push([]);
    runs.at(-1)?.push(item);
  }
  return runs;
}

/** Groups boxes that overlap along one axis, directly or through others, in order along that axis. */
export function groupOverlapping<Item extends Box>(boxes: Item[], axis: "x" | "y"): Item[][] {
  const [start, end] = axis === "x" ? (["left", "right"] as const) : (["top", "bottom"] as const);
  let maxExtent = -Infinity;
  return splitRuns(
    boxes.toSorted((a, b) => a[start] - b[start]),
    (box, previous) => {
      maxExtent = Math.max(maxExtent, previous[end]);
      return box[start] >= maxExtent;
    },
  );
}
