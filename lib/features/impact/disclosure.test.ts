import { expect, test } from "vitest";
import { createSeededRandom } from "#testing/seeded-random";
import { computeAssessment } from "./assess.ts";
import { computeDisclosure } from "./disclosure.ts";

const createCell = (cohort, selected, total, roleId = "r", waiting = 0) => ({
  roleId,
  cohort,
  selected,
  total,
  waiting,
});
const [A, B, C] = [createCell("a", 50, 100), createCell("b", 20, 80), createCell("c", 10, 30)];

test("a small cohort is suppressed, with enough other cohorts to prevent subtraction", () => {
  expect(computeDisclosure([A, B, C]).overall).toEqual(["a", "b", "c"]);
  expect(computeDisclosure([A, B, C, createCell("d", 1, 3)]).overall).toEqual(["a", "b"]);
  expect(computeDisclosure([A, B, C, createCell("d", 1, 3), createCell(null, 2, 9)]).overall).toEqual(["a", "b", "c"]);
  expect(computeDisclosure([A, B, createCell(null, 1, 1)]).overall).toEqual(["a", "b"]);
  expect(computeDisclosure([A, B, createCell("d", 1, 3)]).overall).toEqual([]);
  expect(computeDisclosure([A]).overall).toEqual([]);
});

test("a rate of 0% or 100% is suppressed, and the gap is reported without the cohort's name", () => {
  for (const selected of [0, 60]) {
    const cells = [createCell("a", 30, 60), createCell("b", selected, 60)];
    expect(computeAssessment(cells, computeDisclosure(cells))).toEqual({
      cohorts: [],
      others: 120,
      withheldGap: true,
      drifting: null,
    });
  }
  expect(computeAssessment([A, B], computeDisclosure([A, B])).withheldGap).toBe(false);
});

test("suppressing a small role also suppresses the next smallest", () => {
  const createRoleCells = (id, size) => [createCell("a", 1, size, id), createCell("b", 2, size, id)];
  const { roles } = computeDisclosure([
    ...createRoleCells("large", 90),
    ...createRoleCells("middle", 20),
    ...createRoleCells("small", 4),
  ]);
  expect(Object.fromEntries(roles)).toEqual({ large: ["a", "b"], middle: [], small: [] });
});

test("a later round discloses neither a small pending group nor a cohort that the previous round suppressed", () => {
  const waiting = (a, b) =>
    computeDisclosure([
      { ...A, waiting: a },
      { ...B, waiting: b },
    ]).overall;
  expect([waiting(1, 1), waiting(12, 0), waiting(6, 6)]).toEqual([[], [], ["a", "b"]]);
  expect(
    computeDisclosure([A, B, C, createCell(null, 3, 9)], computeDisclosure([A, B, C, createCell("d", 0, 3)])).overall,
  ).toEqual(["a", "b"]);
});

// Each suppressed cell is an edge between its role's total and its cohort's total. Its value can be derived if and only
// if the edge is on no cycle.
test("in random tables, no linear combination of views reveals a small cell or a rate of 0% or 100%", () => {
  const random = createSeededRandom(7);
  const randomBelow = (limit) => Math.floor(random() * limit);
  let [checkedCount, disclosedRoleCount] = [0, 0];
  for (let table = 0; table < 3000; table++) {
    const cohorts = [..."abcd".slice(0, 2 + randomBelow(3)), ...(randomBelow(2) ? [null] : [])];
    const cells = Array.from({ length: 1 + randomBelow(6) }, (_, createRoleCells) =>
      cohorts.map((cohort) => {
        const total = randomBelow(5) ? randomBelow(100) : randomBelow(5);
        return createCell(cohort, randomBelow(total + 1), total, `role ${createRoleCells}`);
      }),
    ).flat();
    const { overall, roles } = computeDisclosure(cells);
    disclosedRoleCount += [...roles.values()].filter((shown) => shown.length).length;
    const unknown = cells.filter(({ roleId, cohort }) => !roles.get(roleId).includes(cohort));
    const getEndpoints = ({ roleId, cohort }) => [roleId, overall.includes(cohort) ? cohort : "rest"];
    for (const target of cells) {
      const { cohort, total, selected } = target;
      if (!cohort || !total || (total >= 10 && selected % total)) continue;
      expect(unknown).toContain(target);
      const edges = unknown.filter((other) => other !== target).map(getEndpoints);
      const visited = new Set([target.roleId]);
      for (const node of visited) for (const edge of edges) if (edge.includes(node)) visited.add(edge[0]).add(edge[1]);
      expect(visited, JSON.stringify(cells)).toContain(getEndpoints(target)[1]);
      checkedCount++;
    }
  }
  expect(Math.min(checkedCount, disclosedRoleCount)).toBeGreaterThan(1000);
});
