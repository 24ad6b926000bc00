import { expect, test } from "vitest";
import { AdaptiveLimit } from "./adaptive-limit.ts";

/**
 * Simulates clients and a server in 20 ms ticks. Returns the server's tokens per second and the mean sum of the
 * clients' limits, over the second half of the simulation.
 */
function simulateLoad({ slots = Infinity, msPerToken, rejectAbove = Infinity, clients = 1, seconds = 1200 }) {
  let seed = 7;
  const nextRandom = () => {
    seed = (seed * 48_271) % 2_147_483_647;
    return seed / 2_147_483_647;
  };
  const limits = Array.from({ length: clients }, () => Object.assign(new AdaptiveLimit(1024), { inFlightCount: 0 }));
  let calls = [];
  const secondHalf = { tokens: 0, limit: 0, ticks: 0 };
  for (let now = 0; now < seconds * 1000; now += 20) {
    for (const limit of limits) {
      while (limit.inFlightCount < limit.value) {
        if (calls.length >= rejectAbove) {
          limit.backOff({ startedAt: now, endedAt: now + 1 });
          break;
        }
        const workTokens = 40 + nextRandom() * 600;
        calls.push({
          limit,
          startedAt: now,
          workTokens,
          remainingTokens: workTokens * (0.8 + nextRandom() * 0.4),
          externalInFlightCount: calls.length - limit.inFlightCount,
          inFlightCount: ++limit.inFlightCount,
        });
      }
    }
    const running = calls.slice(0, slots);
    const step = 20 / msPerToken(running.length, now);
    for (const call of running) call.remainingTokens -= step;
    for (const call of running.filter(({ remainingTokens }) => remainingTokens <= 0)) {
      call.limit.inFlightCount--;
      call.limit.recordTiming({ ...call, endedAt: now + 20 });
    }
    calls = calls.filter(({ remainingTokens }) => remainingTokens > 0);
    if (now < seconds * 500) continue;
    secondHalf.tokens += step * running.length;
    secondHalf.limit += limits.reduce((sum, { value }) => sum + value, 0);
    secondHalf.ticks++;
  }
  return { rate: secondHalf.tokens / (seconds / 2), limit: secondHalf.limit / secondHalf.ticks };
}

test.each([1, 4, 32, 256])("saturates %i slots with a short queue", (slots) => {
  const { rate, limit } = simulateLoad({ slots, msPerToken: () => 10 });
  expect(rate / (slots * 100)).toBeGreaterThan(0.95);
  expect(limit).toBeLessThan(Math.max(slots * 3, 12));
});

test("saturates a GPU whose latency rises with load", () => {
  const { rate } = simulateLoad({ slots: 256, msPerToken: (running) => 4 + running * 0.11 });
  expect(rate).toBeGreaterThan(0.93 * (256_000 / (4 + 256 * 0.11)));
});

test("saturates a server again after a permanent slowdown", () => {
  const { rate } = simulateLoad({ slots: 64, msPerToken: (_running, now) => (now < 200_000 ? 5 : 15) });
  expect(rate).toBeGreaterThan(0.9 * (64_000 / 15));
});

test("recovers from a limit of 1 after a permanent slowdown", () => {
  const limit = new AdaptiveLimit(64);
  let now = 0;
  const call = (ms) =>
    limit.recordTiming({
      startedAt: now++,
      endedAt: now + ms,
      workTokens: 1,
      inFlightCount: limit.value,
      externalInFlightCount: 0,
    });
  limit.backOff({ startedAt: 0, endedAt: 0 });
  for (let calls = 0; calls < 16; calls++) call(1);
  limit.backOff({ startedAt: 100, endedAt: 0 });
  expect(limit.value).toBe(2);
  for (let calls = 0; calls < 1000; calls++) call(10);
  expect(limit.value).toBe(64);
});

test("decreases the limit when more load only adds latency", () => {
  const getMsPerToken = (running, now) => (now < 300_000 ? 10 : 10 * Math.max(1, running / 16));
  expect(simulateLoad({ slots: 128, msPerToken: getMsPerToken }).limit).toBeLessThan(64);
});

test("overload errors keep the limit near the server's capacity", () => {
  const { rate, limit } = simulateLoad({ msPerToken: () => 10, rejectAbove: 50 });
  expect(limit).toBeLessThan(55);
  expect(rate).toBeGreaterThan(0.7 * 5000);
});

test("two workers share a server with a bounded queue", () => {
  const { rate, limit } = simulateLoad({ slots: 128, msPerToken: () => 10, clients: 2 });
  expect(rate).toBeGreaterThan(0.95 * 12_800);
  expect(limit).toBeLessThan(128 * 4);
});
