import { once } from "node:events";
import { createServer } from "node:net";
import { afterEach, expect, test, vi } from "vitest";
import { db } from "#lib/platform/db/client";
import { createReviewFixture } from "#testing/review-fixture";
import { handleScrape } from "./scrape.ts";

afterEach(() => vi.unstubAllEnvs());

test("metrics return 404 without METRICS_TOKEN, and 401 with a wrong token", async () => {
  vi.stubEnv("METRICS_TOKEN", "");
  expect((await handleScrape("Bearer ")).status).toBe(404);
  vi.stubEnv("METRICS_TOKEN", "right");
  for (const header of [null, "right", "Bearer ", "Bearer righ", "Bearer right2", "Basic right"])
    expect((await handleScrape(header)).status).toBe(401);
});

test("repeated scrapes return the database's values without accumulating", async () => {
  vi.stubEnv("METRICS_TOKEN", "right");
  await createReviewFixture();
  const [{ id }] = await db.run.updateManyAndReturn({
    data: { status: "paused", problem: "unauthorized", calls: 14, promptTokens: 5_000_000_000n },
  });
  await handleScrape("Bearer right");
  const response = await handleScrape("Bearer right");
  expect(response.headers.get("content-type")).toContain("version=0.0.4");
  const text = await response.text();
  expect(text.split("\n")).toEqual(
    expect.arrayContaining([
      "mitjul_database_up 1",
      'mitjul_runs{status="paused"} 1',
      'mitjul_runs{status="running"} 0',
      'mitjul_applicants{outcome="extract"} 2',
      "mitjul_search_backlog 2",
      `mitjul_run_state{run="${id}",status="paused",problem="unauthorized"} 1`,
      `mitjul_run_done_total{run="${id}"} 2`,
      `mitjul_run_calls_total{run="${id}"} 14`,
      `mitjul_run_tokens_total{run="${id}",kind="prompt"} 5000000000`,
      expect.stringMatching(/^process_resident_memory_bytes \d+/),
    ]),
  );
  expect(text).not.toContain('kind="cached"');
});

test("an unresponsive database is unhealthy", async () => {
  await using unresponsiveServer = createServer((socket) => socket.resume()).listen(0, "127.0.0.1");
  await once(unresponsiveServer, "listening");
  vi.stubEnv("DATABASE_URL", `postgres://mitjul@127.0.0.1:${unresponsiveServer.address().port}/mitjul`);
  vi.resetModules();
  expect(await (await import("./health.ts")).isDatabaseHealthy()).toBe(false);
});
