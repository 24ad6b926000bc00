import { addScore, createZeroMatrix, getScore, type Scores, sum } from "./scores.ts";

/** The minimum score gain for moving an answer, so that small random gains do not accumulate. */
const MOVE_COST = 0.25;

/** A permutation cycle of answers, as pairs of current and best index. */
export type Cycle = [from: number, to: number][];

export const computeGain = (cycle: Cycle, scores: Scores): number =>
  sum(cycle.map(([from, to]) => getScore(scores, from, to) - getScore(scores, from, from) - MOVE_COST));

/** The moves that lead to the best assignment of answers to questions. */
export function findCycles(scores: Scores): Cycle[] {
  const owners = solveAssignment(
    scores.length,
    (row, column) => -getScore(scores, row, column) + (row === column ? 0 : MOVE_COST),
  );
  const seen = new Set<number>();
  const cycles: Cycle[] = [];
  for (const start of owners.keys()) {
    const cycle: Cycle = [];
    for (let to = start; !seen.has(to); to = owners[to] ?? start) {
      seen.add(to);
      cycle.push([owners[to] ?? start, to]);
    }
    if (cycle.length > 1) cycles.push(cycle);
  }
  return cycles;
}

/** The Hungarian algorithm: returns the row assigned to each column at the minimum total cost. Column `size` is a sentinel. */
function solveAssignment(size: number, cost: (row: number, column: number) => number): number[] {
  const [rowPrice, columnPrice, cameFrom] = [
    createZeroMatrix(size),
    createZeroMatrix(size + 1),
    createZeroMatrix(size),
  ];
  const owners = createZeroMatrix(size + 1).fill(-1);
  for (let added = 0; added < size; added++) {
    const slack = createZeroMatrix(size).fill(Infinity);
    const reached = new Set<number>();
    let column = size;
    owners[size] = added;
    for (let row = added; row >= 0; row = owners[column] ?? -1) {
      reached.add(column);
      let [step, nearest] = [Infinity, 0];
      for (let next = 0; next < size; next++) {
        if (reached.has(next)) continue;
        const reduced = cost(row, next) - (rowPrice[row] ?? 0) - (columnPrice[next] ?? 0);
        if (reduced < (slack[next] ?? 0)) [slack[next], cameFrom[next]] = [reduced, column];
        if ((slack[next] ?? 0) < step) [step, nearest] = [slack[next] ?? 0, next];
      }
      for (let next = 0; next < size; next++) addScore(slack, next, -step);
      for (const visited of reached) {
        addScore(rowPrice, owners[visited] ?? 0, step);
        addScore(columnPrice, visited, -step);
      }
      column = nearest;
    }
    for (; column !== size; column = cameFrom[column] ?? size) owners[column] = owners[cameFrom[column] ?? size] ?? -1;
  }
  return owners.slice(0, size);
}
