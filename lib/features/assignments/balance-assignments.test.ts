import * as fc from "fast-check";
import { expect, test } from "vitest";
import { balanceAssignments } from "./balance-assignments.ts";

const createLoads = (count) => new Map(Array.from({ length: count }, (_, index) => [`r${index}`, 0]));
const createDemands = (count, requiredCount) => Array(count).fill({ requiredCount, isEligible: () => true });

test("each applicant gets distinct readers, and loads differ by one at most", async () => {
  await fc.assert(
    fc.property(
      fc.integer({ min: 1, max: 60 }),
      fc.integer({ min: 1, max: 12 }),
      fc.integer({ min: 1, max: 4 }),
      (applicantCount, readerCount, readersPerApplicant) => {
        const loads = createLoads(readerCount);
        for (const readerIds of balanceAssignments(createDemands(applicantCount, readersPerApplicant), loads))
          expect(new Set(readerIds).size).toBe(Math.min(readersPerApplicant, readerCount));
        expect(Math.max(...loads.values()) - Math.min(...loads.values())).toBeLessThanOrEqual(1);
      },
    ),
    { seed: 4 },
  );
});

test("pairs vary, so that readers can be compared with each other", () => {
  expect(
    new Set(balanceAssignments(createDemands(120, 2), createLoads(6)).map((pair) => pair.sort().join())).size,
  ).toBeGreaterThan(6);
});
