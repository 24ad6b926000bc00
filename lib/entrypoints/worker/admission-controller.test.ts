import { performance } from "node:perf_hooks";
import { afterEach, expect, test, vi } from "vitest";
import { createAdmissionController } from "./admission-controller.ts";

afterEach(() => vi.restoreAllMocks());

test("the job limit rises to the server's limit while the event loop has idle time, and falls when it is saturated", () => {
  const loop = vi.spyOn(performance, "eventLoopUtilization");
  const getFreeCapacity = createAdmissionController({ server: { applicantConcurrency: 300 } });
  function getSteadyStateCount(utilization, activeJobCount) {
    loop.mockReturnValue({ active: 1000 * utilization, idle: 1000 * (1 - utilization), utilization });
    for (let step = 0; step < 20; step++) activeJobCount += getFreeCapacity(activeJobCount);
    return activeJobCount;
  }
  expect(getSteadyStateCount(0.5, 0)).toBe(300);
  expect(getSteadyStateCount(1, 300)).toBe(32);
});
