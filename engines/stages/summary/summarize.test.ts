import { expect, test } from "vitest";
import { analyzeApplication } from "#testing/analyze";
import { KOREAN } from "#testing/applicants";
import { expectResultInvariants } from "#testing/result-invariants";
import { startScriptedModel } from "#testing/scripted-model";

test("a draft that fails a code check skips the verifier, and is redrafted with feedback at a higher temperature", async () => {
  using model = await startScriptedModel(({ stage }, reply) => {
    if (stage === "summary" && model.getCalls(stage).length === 1)
      reply.answer1.sentences[0].rest = "saw the depot send out 95 vans.";
  });
  const { summary } = await analyzeApplication(model);
  const [first, second] = model.getCalls("summary");
  expect(second.items.map(({ key }) => key)).toEqual(["answer1"]);
  expect(second.task).toContain("do not have the number 95");
  expect(second.body.temperature).toBeGreaterThan(first.body.temperature);
  expect(
    model
      .getCalls("verify")
      .map(({ task }) => task)
      .join(),
  ).not.toContain("95");
  expect(summary.answers[0]).toMatchObject({
    origin: "model",
    attempts: 2,
    refusals: [{ attempt: 1, by: "code", kinds: ["number"] }],
  });
  expect(summary.answers[1].attempts).toBe(1);
});

test("five rejections by the verifier at temperature 0 cause an extract, and keywords are kept", async () => {
  using model = await startScriptedModel(({ stage }, reply) => {
    if (stage === "verify")
      for (const key in reply) reply[key] = { verdict: "wrong-attribution", reason: "the team did it" };
  });
  const result = await analyzeApplication(model);
  expectResultInvariants(result);
  expect(result.summary.overall).toMatchObject({ origin: "extract", fallbackReason: "attempts", attempts: 5 });
  expect(model.getCalls("summary").map(({ items }) => items.length)).toEqual([3, 3, ...Array(9).fill(1)]);
  expect(model.getCalls("summary")[1].task).toContain("the team did it");
  expect(model.getCalls("verify").every(({ body }) => body.temperature === 0)).toBe(true);
  expect(result.keywords[0].origin).toBe("model");
});

test.each([
  ["uncited", { cites: [8, 99] }],
  ["sentence-count", { rest: "saw the depot send vans. The vans left late." }],
  ["voice", { rest: "says our depot sent out 40 vans each morning." }],
  ["too-long", { rest: `says the depot sent ${"late ".repeat(80)}vans.` }],
])("the code checks reject a draft as %s", async (kind, change) => {
  using model = await startScriptedModel(({ stage }, reply) => {
    if (stage === "summary") Object.assign(reply.answer1.sentences[0], change);
  });
  const [summary] = (await analyzeApplication(model)).summary.answers;
  expect(summary.origin).toBe("extract");
  expect(summary.refusals[0].kinds).toEqual([kind]);
});

test("a Korean sentence fragment is rejected", async () => {
  using model = await startScriptedModel(({ stage }, reply) => {
    if (stage === "summary") reply.answer1.sentences[0].rest = "물류센터에서 상차";
  });
  const [summary] = (await analyzeApplication(model, { application: KOREAN })).summary.answers;
  expect(summary.origin).toBe("extract");
  expect(summary.refusals[0].kinds).toContain("sentence-count");
});

test("keywords must occur in their answer", async () => {
  using model = await startScriptedModel(({ stage }, reply) => {
    if (stage !== "summary") return;
    reply.answer1.keywords = ["LOADING LOGS", "rota", "blockchain"];
    reply.answer2.keywords = ["blockchain"];
  });
  const { keywords } = await analyzeApplication(model);
  expect(keywords[0]).toMatchObject({ origin: "model", terms: ["loading logs"] });
  expect(keywords[1].origin).toBe("extract");
});

test("a part fails if its verifier call keeps failing", async () => {
  using model = await startScriptedModel(({ stage }) => stage === "verify" && { status: 500 });
  expect((await analyzeApplication(model)).summary.overall).toMatchObject({ status: "failed", sentences: [] });
});
