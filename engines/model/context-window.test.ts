import { expect, test } from "vitest";
import { getOutcome, listParts } from "#engines/result/part";
import { createTestModel } from "#testing/analyze";
import { ENGLISH } from "#testing/applicants";
import { analyzeWithJournal, padApplication } from "#testing/batch";
import { startScriptedModel } from "#testing/scripted-model";
import { countPromptTokens } from "#testing/server-emulation";

const LONG_APPLICATION = padApplication(200);
const isWholeEssay = ({ sentences }) => sentences.length > 400;

async function analyzeOn(emulation, { application = LONG_APPLICATION, script, listed, ...settings } = {}) {
  using scripted = await startScriptedModel(script, { emulation, listed });
  const result = await analyzeWithJournal(createTestModel(scripted.url, settings), application);
  return { ...result, requests: scripted.calls };
}

const { requests } = await analyzeOn({ server: "vllm", contextTokens: 131_072 });
const PROMPT_TOKENS = countPromptTokens(requests.find(({ stage }) => stage === "evidence"));

test.each([
  ["vllm", 184],
  ["vllm", -184],
  ["llamacpp", 184],
  ["ollama", -1000],
])("%s with %i free tokens is sent each answer separately, and never the whole essay", async (server, freeTokens) => {
  const emulation = { server, contextTokens: PROMPT_TOKENS + freeTokens, reasoningTokens: 200 };
  const { analysis, requests, replay } = await analyzeOn(emulation);
  expect(getOutcome(analysis)).toBe("model");
  expect(requests.filter(isWholeEssay)).toEqual([]);
  expect(requests.length).toBeLessThanOrEqual(20);
  expect((await replay()).identical).toBe(true);
});

test("no part fails at any context size that holds one answer", async () => {
  for (const freeTokens of [-500, 400, 700, 1000, 1500, 2500]) {
    const emulation = { server: "vllm", contextTokens: PROMPT_TOKENS + freeTokens, reasoningTokens: 200 };
    const { analysis, requests } = await analyzeOn(emulation);
    expect(getOutcome(analysis), `${freeTokens} free tokens`).toBe("model");
    expect(requests.length, `${freeTokens} free tokens`).toBeLessThanOrEqual(24);
    for (const request of requests)
      expect(countPromptTokens(request) + request.body.max_tokens).toBeLessThanOrEqual(emulation.contextTokens);
  }
});

test("a reply that vLLM clamps to an unlisted context size is too long, and each stage overflows once", async () => {
  const emulation = { server: "vllm", contextTokens: PROMPT_TOKENS + 184, reasoningTokens: 400 };
  const { analysis, requests } = await analyzeOn(emulation, { listed: { max_model_len: null } });
  expect(getOutcome(analysis)).toBe("model");
  expect(
    requests
      .filter(isWholeEssay)
      .map(({ stage }) => stage)
      .sort(),
  ).toEqual(["evidence", "questions", "summary"]);
});

test.each([
  "This model's maximum context length is 4096 tokens.",
  "The decoder prompt is longer than the maximum model length of 4096.",
  "max_tokens=5000 cannot be greater than max_model_len=4096.",
  "exceed_context_size_error",
  "the prompt is longer than the context length",
])('"%s" is an overflow', async (error) => {
  const script = (call) => isWholeEssay(call) && { status: 400, error };
  const { analysis, requests } = await analyzeOn(undefined, { script });
  expect(getOutcome(analysis)).toBe("model");
  expect(requests.filter(isWholeEssay)).toHaveLength(3);
});

test.each([undefined, { server: "vllm", contextTokens: 4096 }, { server: "ollama", contextTokens: 4096 }])(
  "a prompt of exactly 2,048 tokens is not taken for a truncated one: %j",
  async (emulation) => {
    const application = padApplication(70);
    const { requests } = await analyzeOn(undefined, { application });
    const offset = 2048 - countPromptTokens(requests.find(({ stage }) => stage === "evidence"));
    const script = (call) => ({ promptTokens: countPromptTokens(call) + (call.stage === "evidence" ? offset : 0) });
    const { calls } = await analyzeOn(emulation, { application, script });
    expect(calls.filter(({ stage }) => stage === "evidence")).toMatchObject([
      { promptTokens: 2048, outcome: "complete" },
    ]);
  },
);

test.each([7000, 3502])(
  "Ollama's truncation to %i of 7,000 tokens is detected if the estimate is low",
  async (promptTokens) => {
    const script = (call) => isWholeEssay(call) && { promptTokens };
    const { analysis, calls } = await analyzeOn({ server: "ollama", contextTokens: 7000 }, { script });
    expect(getOutcome(analysis)).toBe("model");
    const outcomes = calls.filter((call) => call.promptTokens === promptTokens).map(({ outcome }) => outcome);
    expect(new Set(outcomes)).toEqual(new Set(["too-long"]));
  },
);

test("a re-run on a larger context replaces the parts that did not fit", async () => {
  const emulation = { server: "vllm", contextTokens: 2048 };
  using scripted = await startScriptedModel(undefined, { emulation });
  const application = { ...ENGLISH, answers: LONG_APPLICATION.answers.slice(0, 1) };
  const { analysis, calls } = await analyzeWithJournal(createTestModel(scripted.url), application);
  expect(new Set(listParts(analysis).map(({ fallbackReason }) => fallbackReason))).toEqual(new Set(["too-long"]));
  expect(scripted.calls).toEqual([]);
  emulation.contextTokens = 16_384;
  const rerun = await analyzeWithJournal(createTestModel(scripted.url), application, calls);
  expect(getOutcome(rerun.analysis)).toBe("model");
});
