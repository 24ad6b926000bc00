import { expect, test } from "vitest";
import { getOutcome, listParts } from "#engines/result/part";
import { createTestModel } from "#testing/analyze";
import { ENGLISH } from "#testing/applicants";
import { analyzeBatch, analyzeWithJournal } from "#testing/batch";
import { startScriptedModel } from "#testing/scripted-model";
import { ReasoningAllowance } from "./reasoning-allowance.ts";

const startServer = (reasoningTokens, server = "vllm") =>
  startScriptedModel(undefined, { emulation: { server, contextTokens: 131_072, reasoningTokens } });
const sumOutputTokens = (calls) => calls.reduce((sum, { outputTokens }) => sum + outputTokens, 0);

async function countCalls(reasoningTokens, applicantCount, server) {
  using scripted = await startServer(reasoningTokens, server);
  const results = await analyzeBatch(createTestModel(scripted.url), applicantCount);
  expect(results.map(({ analysis }) => getOutcome(analysis))).toEqual(Array(applicantCount).fill("model"));
  return scripted.calls.length;
}

test.each(["vllm", "llamacpp", "ollama"])(
  "on %s, 3,000 or 7,000 reasoning tokens take at most 1.3 times the calls of 200",
  async (server) => {
    const callsPerApplicant = await countCalls(200, 1, server);
    expect(await countCalls(3000, 1, server)).toBe(callsPerApplicant);
    expect(await countCalls(7000, 3, server)).toBeLessThanOrEqual(1.3 * 3 * callsPerApplicant);
  },
);

test("a call cut off by its reasoning is repeated with a larger allowance, not split", async () => {
  using scripted = await startServer(({ stage }) => (stage === "evidence" ? 6000 : 100));
  const { analysis, calls, replay } = await analyzeWithJournal(createTestModel(scripted.url));
  expect(getOutcome(analysis)).toBe("model");
  expect(scripted.getCalls("evidence").map(({ items }) => items.length)).toEqual([8, 8]);
  expect(calls.filter(({ stage }) => stage === "evidence")).toMatchObject([
    { outcome: "cut-off", limitedBy: "reasoning" },
    { outcome: "complete", reasoningTokens: 6000 },
  ]);
  expect(await replay()).toMatchObject({ identical: true, missingCalls: 0 });
});

test("hidden reasoning is detected from the token count, even with effort none", async () => {
  using scripted = await startScriptedModel(({ body }) =>
    body.max_tokens < 3500
      ? { content: null, finish: "length", outputTokens: body.max_tokens }
      : { outputTokens: 3500 },
  );
  const { analysis } = await analyzeWithJournal(createTestModel(scripted.url, { effort: "none" }));
  expect(getOutcome(analysis)).toBe("model");
  expect(scripted.calls.length).toBeLessThanOrEqual(10);
});

test("a resumed run sends no finished call again, although the allowance has changed", async () => {
  using scripted = await startServer(6000);
  const model = createTestModel(scripted.url);
  const { analysis, calls } = await analyzeWithJournal(model);
  for (const resumedModel of [model, createTestModel(scripted.url)]) {
    scripted.calls.length = 0;
    const unfinishedCalls = calls.filter(({ stage }) => stage !== "screen");
    expect((await analyzeWithJournal(resumedModel, ENGLISH, unfinishedCalls)).analysis).toEqual(analysis);
    expect(new Set(scripted.calls.map(({ stage }) => stage))).toEqual(new Set(["screen"]));
  }
});

test("cut-off calls count against the budget, but not against that of a re-run", async () => {
  using scripted = await startServer(Infinity);
  const model = createTestModel(scripted.url, { tokenBudget: 10_000 });
  const { analysis, calls, replay } = await analyzeWithJournal(model);
  expect(new Set(listParts(analysis).map(({ fallbackReason }) => fallbackReason))).toEqual(new Set(["budget"]));
  // The three stages each have one call in flight when the budget runs out.
  expect(sumOutputTokens(calls)).toBeLessThan(3 * 10_000);
  expect((await replay()).identical).toBe(true);
  scripted.emulation.reasoningTokens = 200;
  expect(getOutcome((await analyzeWithJournal(model, ENGLISH, calls)).analysis)).toBe("model");
});

test("each stage has its own allowance, which an occasional loop does not inflate", () => {
  const allowance = new ReasoningAllowance();
  for (let index = 0; index < 40; index++) {
    allowance.record("verify", index === 30 ? 30_000 : 100);
    allowance.record("questions", 2500);
  }
  expect(["verify", "questions", "coverage"].map((stage) => allowance.getAllowance(stage, true))).toEqual([
    1024, 5000, 5000,
  ]);
});
