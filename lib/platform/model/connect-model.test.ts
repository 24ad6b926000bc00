import { expect, test } from "vitest";
import { getOutcome } from "#engines/result/part";
import { connectModel } from "#lib/platform/model/connect-model";
import { readSettings } from "#lib/platform/settings/settings";
import { ENGLISH } from "#testing/applicants";
import { analyzeWithJournal } from "#testing/batch";
import { startScriptedModel } from "#testing/scripted-model";

const GPT_OSS = { server: "vllm", reasoningTokens: 200 };
const connect = (url, env) =>
  connectModel(readSettings({ LLM_BASE_URL: url, ...env }), { outageTimeoutMs: 5000, firstBackoffMs: 1 });

async function analyzeOn(emulation, env, calls) {
  using scripted = await startScriptedModel(undefined, { emulation: { contextTokens: 32_768, ...emulation } });
  const result = await analyzeWithJournal(connect(scripted.url, env), ENGLISH, calls);
  expect(getOutcome(result.analysis)).toBe("model");
  const listDistinct = (select) => [...new Set(scripted.calls.map(({ body }) => select(body)))];
  const temperatures = Object.fromEntries(scripted.calls.map(({ stage, body }) => [stage, body.temperature]));
  return { ...result, listDistinct, temperatures, requestCount: scripted.calls.length };
}

test.each([
  [GPT_OSS, "structural_tag", 1],
  [{ ...GPT_OSS, rejectsStructuralTag: true }, "json_schema", undefined],
  [{ server: "llamacpp" }, "json_schema", undefined],
  [{ server: "ollama" }, "json_schema", undefined],
])("%j is sent a %s", async (emulation, type, maxWhitespace) => {
  const { listDistinct } = await analyzeOn(emulation);
  expect(listDistinct(({ response_format }) => response_format.type)).toEqual([type]);
  expect(listDistinct(({ response_format }) => response_format.format?.max_whitespace_cnt)).toEqual([maxWhitespace]);
});

test.each([
  [GPT_OSS, undefined, "low"],
  [GPT_OSS, "none", "low"],
  [GPT_OSS, "high", "high"],
  [{ server: "ollama" }, undefined, undefined],
  [{ server: "ollama" }, "medium", undefined],
  [{ server: "llamacpp" }, "none", undefined],
  [{ server: "ollama", reasoningTokens: ({ body }) => (body.reasoning_effort === "none" ? 0 : 200) }, "none", "none"],
])("%j with effort %s is sent %s, and no call is wasted", async (emulation, setting, expectedEffort) => {
  const { listDistinct, requestCount, calls } = await analyzeOn(emulation, { LLM_REASONING_EFFORT: setting });
  expect(listDistinct((body) => body.reasoning_effort)).toEqual([expectedEffort]);
  expect(calls[0].settings.effort).toBe(expectedEffort ?? "none");
  expect(requestCount).toBe(7);
});

test("the dialect is detected again after the server restarts with another model", async () => {
  const emulation = { server: "ollama", contextTokens: 32_768, reasoningTokens: 200 };
  using scripted = await startScriptedModel(undefined, { emulation });
  const model = connect(scripted.url);
  await analyzeWithJournal(model);
  emulation.reasoningTokens = undefined;
  expect(getOutcome((await analyzeWithJournal(model)).analysis)).toBe("model");
});

test("a reasoning model gets temperature 1 at every stage, and another model's judges get 0", async () => {
  expect((await analyzeOn(GPT_OSS)).listDistinct((body) => body.temperature)).toEqual([1]);
  expect((await analyzeOn({ server: "llamacpp" })).temperatures).toMatchObject({ verify: 0, screen: 0, summary: 0.3 });
});

test("LLM_TEMPERATURE sets a stage's temperature, repeats only that stage's calls, and replays", async () => {
  const { calls } = await analyzeOn(GPT_OSS);
  const { temperatures, replay } = await analyzeOn(GPT_OSS, { LLM_TEMPERATURE: "verify=0" }, calls);
  expect(temperatures).toEqual({ verify: 0 });
  expect(await replay()).toMatchObject({ identical: true, missingCalls: 0 });
  expect((await analyzeOn(GPT_OSS, { LLM_TEMPERATURE: "0.8, screen=.2" })).temperatures).toMatchObject({
    summary: 0.8,
    screen: 0.2,
  });
});

test.each([
  ["warm", '"warm"'],
  ["verify=3", "from 0 to 2"],
  ["judge=0", 'unknown stage "judge"'],
  ["0,7", "from 0 to 2"],
  ["verify=0,verify=1", "more than one value for verify"],
])("LLM_TEMPERATURE=%s is rejected", (value, problem) => {
  expect(() => readSettings({ LLM_TEMPERATURE: value })).toThrow(new RegExp(`LLM_TEMPERATURE.*${problem}`));
});
