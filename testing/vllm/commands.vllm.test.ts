import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { getOutcome } from "#engines/result/part";
import { runMitjul } from "../mitjul-process.ts";
import { createTempDirectory } from "../temp-directory.ts";
import { startVllmProxy } from "./proxy.ts";

async function runDoctor(env) {
  using proxy = await startVllmProxy(200);
  const { code, stdout } = await runMitjul(["doctor", "--json"], { LLM_BASE_URL: proxy.url, ...env });
  const checks = stdout
    .trim()
    .split("\n")
    .flatMap((line) => JSON.parse(line).checks);
  return { code, findings: checks.map(({ finding }) => finding) };
}

async function analyzeSample(language, reasoningTokens) {
  using proxy = await startVllmProxy(reasoningTokens);
  using directory = createTempDirectory();
  const args = ["analyze", `public/samples/invented-${language}.csv`, "--out", directory.path];
  const { code, stderr } = await runMitjul(args, { LLM_BASE_URL: proxy.url });
  expect(code, stderr).toBe(0);
  const results = readdirSync(directory.path)
    .filter((name) => name.endsWith(".json"))
    .map((name) => JSON.parse(readFileSync(join(directory.path, name), "utf8")));
  expect(results.length).toBeGreaterThan(0);
  expect(results.map(getOutcome)).not.toContain("failed");
  expect(JSON.stringify(results)).not.toMatch(/"fallbackReason":"(?:budget|too-long)"/);
  expect(proxy.rejectedStages).toEqual([]);
  console.log(
    `${language}, ${reasoningTokens} reasoning tokens: ${results.length} applicants, ${proxy.calls.length} calls`,
  );
  return proxy.calls.length;
}

test("doctor passes", async () => {
  // The front end has no KV cache, so it reports no cached tokens.
  expect(await runDoctor()).toEqual({
    code: 0,
    findings: [
      "connected",
      "model-answers",
      "schema-enforced",
      "context-enough",
      "cache-unreported",
      "reasoning-on",
      "whitespace-limited",
    ],
  });
});

test("doctor names the effort none, and an embedding model on the chat server", async () => {
  const { code, findings } = await runDoctor({ LLM_REASONING_EFFORT: "none", LLM_EMBEDDING_MODEL: "embedder" });
  expect(code).toBe(1);
  expect(findings).toEqual(expect.arrayContaining(["effort-required", "embedding-unavailable"]));
});

test.each(["english", "korean"])(
  "the %s sample takes at most 1.3 times as many calls with 3,000 reasoning tokens as with 200",
  async (language) => {
    const baselineCallCount = await analyzeSample(language, 200);
    expect(await analyzeSample(language, 3000)).toBeLessThanOrEqual(1.3 * baselineCallCount);
  },
);

test("test-model reports the reasoning tokens that vLLM counted", async () => {
  using proxy = await startVllmProxy(200);
  const { code, stdout, stderr } = await runMitjul(["test-model", "--json"], { LLM_BASE_URL: proxy.url });
  expect(code, stderr).toBe(0);
  expect(JSON.parse(stdout).samples.reasoningTokens.maxPerCall).toBeGreaterThanOrEqual(200);
  expect(proxy.rejectedStages).toEqual([]);
});
