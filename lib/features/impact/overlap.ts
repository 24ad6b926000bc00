import { MIN_GROUP_SIZE } from "./disclosure.ts";

/** The number of applicants with a given pair of cohorts. Null represents all of an attribute's undisclosed cohorts. */
export interface Pairing {
  first: string | null;
  second: string | null;
  total: number;
}

/** Remaining capacities, by source and target node. */
type Network = Map<string, Map<string, number>>;

const toNode = (attribute: 1 | 2, cohort: string | null): string =>
  `${attribute}${cohort === null ? "" : ` ${cohort}`}`;
const isDisclosed = (node: string): boolean => node.length > 1;

/**
 * Whether a union of one attribute's cohorts, minus a nested union of the other's, has fewer than `MIN_GROUP_SIZE`
 * applicants but at least one. Such a difference is a directed cut in the bipartite graph that links each applicant's
 * two cohorts.
 */
export function hasSmallDifference(pairings: Pairing[]): boolean {
  const network: Network = new Map();
  const addCapacity = (source: string, target: string, capacity: number): void => {
    const targets = network.getOrInsert(source, new Map());
    targets.set(target, (targets.get(target) ?? 0) + capacity);
  };
  for (const { first, second, total } of pairings.filter((pairing) => pairing.total > 0)) {
    addCapacity(toNode(1, first), toNode(2, second), total);
    addCapacity(toNode(2, second), toNode(1, first), Infinity);
  }
  const components = findComponents(network);
  const isSmall = (size: number): boolean => size > 0 && size < MIN_GROUP_SIZE;
  const sumUndisclosed = (key: "first" | "second"): number =>
    pairings.reduce((sum, pairing) => sum + (pairing[key] === null ? pairing.total : 0), 0);
  // A small undisclosed group can be isolated through the other attribute only if the two attributes are nested.
  if (components.length > 1 && (isSmall(sumUndisclosed("first")) || isSmall(sumUndisclosed("second")))) return true;
  return components.some((component) => {
    const [root = "", ...others] = component.filter(isDisclosed);
    return others.some(
      (node) => isSmall(computeMaxFlow(network, root, node)) || isSmall(computeMaxFlow(network, node, root)),
    );
  });
}

/** Returns each node reachable from `source` over edges with positive capacity, mapped to its predecessor. */
function searchBreadthFirst(network: Network, source: string): Map<string, string> {
  const predecessors = new Map([[source, source]]);
  for (const node of predecessors.keys())
    for (const [target, capacity] of network.get(node) ?? []) if (capacity > 0) predecessors.getOrInsert(target, node);
  return predecessors;
}

function findComponents(network: Network): string[][] {
  const components: string[][] = [];
  for (const node of network.keys())
    if (!components.some((component) => component.includes(node)))
      components.push([...searchBreadthFirst(network, node).keys()]);
  return components;
}

/**
 * Returns the maximum flow (the minimum cut) from `source` to `sink`. It stops once the flow reaches `MIN_GROUP_SIZE`.
 */
function computeMaxFlow(network: Network, source: string, sink: string): number {
  const residual: Network = new Map(Array.from(network, ([node, targets]) => [node, new Map(targets)]));
  const addCapacity = (from: string, to: string, change: number): unknown =>
    residual.get(from)?.set(to, (residual.get(from)?.get(to) ?? 0) + change);
  let flow = 0;
  while (flow < MIN_GROUP_SIZE) {
    const predecessors = searchBreadthFirst(residual, source);
    if (!predecessors.has(sink)) break;
    const path: [string, string][] = [];
    for (let node = sink; node !== source; node = predecessors.get(node) as string)
      path.push([predecessors.get(node) as string, node]);
    const bottleneck = Math.min(MIN_GROUP_SIZE, ...path.map(([from, to]) => residual.get(from)?.get(to) ?? 0));
    for (const [from, to] of path) {
      addCapacity(from, to, -bottleneck);
      addCapacity(to, from, bottleneck);
    }
    flow += bottleneck;
  }
  return flow;
}
