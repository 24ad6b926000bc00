import { expect, test } from "vitest";
import { getOutcome } from "#engines/result/part";
import { createTestModel } from "../analyze.ts";
import { analyzeBatch, analyzeWithJournal, padApplication } from "../batch.ts";
import { CONTEXT_TOKENS, MODEL_NAME } from "./front-end.ts";
import { fetchFrontEnd, startVllmProxy } from "./proxy.ts";

const countEvidencePromptTokens = ({ calls }) =>
  calls.find(({ stage }) => stage === "evidence").rendered.token_ids.length;

/** Returns an application whose evidence prompt has `tokenCount` tokens, to within two filler sentences. */
async function buildApplication(tokenCount) {
  const measure = async (sentenceCount) => {
    using proxy = await startVllmProxy(0);
    await analyzeWithJournal(createTestModel(proxy.url), padApplication(sentenceCount));
    return countEvidencePromptTokens(proxy);
  };
  const [shortCount, longCount] = [await measure(20), await measure(40)];
  return padApplication(20 + Math.floor(((tokenCount - shortCount) * 20) / (longCount - shortCount)));
}

test("reasoning beyond the initial allowance is learned from the first calls", async () => {
  using proxy = await startVllmProxy(6000);
  const results = await analyzeBatch(createTestModel(proxy.url), 4);
  expect(results.map(({ analysis }) => getOutcome(analysis))).toEqual(Array(4).fill("model"));
  expect(proxy.calls.some(({ isCutOff }) => isCutOff)).toBe(true);
  expect(proxy.calls.length).toBeLessThanOrEqual(1.3 * 4 * 7);
  expect(results[0].calls.at(-1).reasoningTokens).toBeGreaterThanOrEqual(6000);
  for (const { replay } of results) expect((await replay()).identical).toBe(true);
});

test.each([2048, 15_000, 16_200, 17_000])("no call is wasted on a prompt of %i tokens", async (tokenCount) => {
  using proxy = await startVllmProxy(200);
  const { analysis } = await analyzeWithJournal(createTestModel(proxy.url), await buildApplication(tokenCount));
  console.log(`A prompt of ${tokenCount} tokens: ${proxy.calls.length} calls`);
  expect(getOutcome(analysis)).toBe("model");
  expect([proxy.rejectedStages, proxy.calls.filter(({ isCutOff }) => isCutOff).length]).toEqual([[], 0]);
  expect(proxy.calls.length).toBeLessThanOrEqual(20);
  for (const { rendered, body } of proxy.calls)
    expect(rendered.token_ids.length + body.max_tokens).toBeLessThanOrEqual(CONTEXT_TOKENS);
});

test("reasoning that fills the context causes one overflow for each stage", async () => {
  using proxy = await startVllmProxy(3000);
  const { analysis } = await analyzeWithJournal(createTestModel(proxy.url), await buildApplication(14_000));
  expect(getOutcome(analysis)).toBe("model");
  expect(proxy.calls.filter(({ isCutOff }) => isCutOff).length).toBeLessThanOrEqual(3);
});

test.each([
  [undefined, "low"],
  ["none", "low"],
  ["medium", "medium"],
  ["high", "high"],
])("the effort %s is rendered as %s", async (effort, expectedEffort) => {
  using proxy = await startVllmProxy(200);
  const { analysis } = await analyzeWithJournal(createTestModel(proxy.url, { effort }));
  expect([getOutcome(analysis), proxy.calls.length]).toEqual(["model", 7]);
  const response = await fetchFrontEnd("/detokenize", { model: MODEL_NAME, tokens: proxy.calls[0].rendered.token_ids });
  expect((await response.json()).prompt).toContain(`Reasoning: ${expectedEffort}`);
});

test("every stage is sampled at temperature 1, unless one is configured", async () => {
  using proxy = await startVllmProxy(200);
  await analyzeWithJournal(createTestModel(proxy.url, { temperatures: { screen: 0.5 } }));
  const temperatures = proxy.calls.map(({ stage, rendered }) => [stage, rendered.sampling_params.temperature]);
  expect(Object.fromEntries(temperatures)).toEqual({
    summary: 1,
    verify: 1,
    evidence: 1,
    questions: 1,
    coverage: 1,
    screen: 0.5,
  });
});
