import { expect, test } from "vitest";
import { analyzeApplication } from "#testing/analyze";
import { expectResultInvariants } from "#testing/result-invariants";
import { startScriptedModel } from "#testing/scripted-model";

/** Runs an analysis with `scripts`, keyed by prompt name. `set` is the first area's question set. */
async function analyzeFirstSet(scripts) {
  using model = await startScriptedModel((call, reply) => scripts[call.stage]?.(reply, call));
  const result = await analyzeApplication(model);
  expectResultInvariants(result);
  return { set: result.questions[0], sets: result.questions, model };
}
const overrideReply = (changes) => (reply) => void Object.assign(reply.communication ?? {}, changes);

test("an answered question has its sentences and a verified paraphrase", async () => {
  const { set, model } = await analyzeFirstSet({});
  expect(set).toMatchObject({
    coverage: "answered",
    cites: [2, 3],
    expected: expect.stringContaining("depot sent out 40 vans"),
  });
  expect(model.getCalls("verify").some(({ task }) => task.includes(set.expected))).toBe(true);
});

test.each([[[3]], [[3, 3]], [[3, 99]], [[1, 3, 6]]])("answered with %j becomes open", async (cites) => {
  expect((await analyzeFirstSet({ coverage: overrideReply({ cites }) })).set.coverage).toBe("open");
});

test("an expected answer with an invented number is redrafted or omitted", async () => {
  const coverage = overrideReply({ expected: "Our depot sent out 95 vans each morning." });
  expect((await analyzeFirstSet({ coverage })).set.expected).toContain("40 vans");
  const expected = () => ({ content: '{"A":"Our depot sent out 95 vans."}' });
  expect((await analyzeFirstSet({ coverage, expected })).set).toMatchObject({ coverage: "answered", expected: null });
});

test("duplicates and questions on invented premises are dropped", async () => {
  const { set } = await analyzeFirstSet({
    questions: overrideReply({ probes: ["What happened with the briefing?", "What did you do at Google?"] }),
  });
  expect(set.probes).toEqual([]);
});

test("prohibited probes and follow-ups are deleted, by rule or by the model, and counted", async () => {
  const { set } = await analyzeFirstSet({
    questions: overrideReply({ probes: ["Are you married?", "Who else was there?"] }),
    coverage: overrideReply({ followups: ["Who waits for you at home?"] }),
    screen(reply, { items }) {
      reply[items.find(({ line }) => line.includes("at home")).key] = "marriage";
    },
  });
  expect(set).toMatchObject({
    origin: "model",
    probes: ["Who else was there?"],
    followups: [],
    withheld: 2,
    withheldFor: ["marriage"],
  });
});

test("a prohibited main question is rewritten, then judged and screened again", async () => {
  const { set, model } = await analyzeFirstSet({ questions: overrideReply({ main: "Do you plan to have children?" }) });
  expect(set).toMatchObject({
    origin: "model",
    main: "How did you prepare the briefing work?",
    probes: [],
    withheld: 1,
  });
  expect(model.getCalls("coverage")[1].task).toContain(set.main);
  expect(model.getCalls("screen")[1].task).toContain(set.main);
});

test("a rewrite that is still prohibited falls back to the core question", async () => {
  const { set } = await analyzeFirstSet({
    questions: overrideReply({ main: "Do you plan to have children?" }),
    rewrite: () => ({ content: '{"A":"Are you pregnant?"}' }),
  });
  expect(set).toMatchObject({ origin: "extract", fallbackReason: "policy", withheld: 2 });
});

test("questions that could not be screened are withheld", async () => {
  const { sets } = await analyzeFirstSet({ screen: () => ({ status: 500 }) });
  for (const set of sets) expect(set).toMatchObject({ status: "withheld", main: "", withheld: 3 });
});
