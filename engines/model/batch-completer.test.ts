import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { createMaskedRevision } from "#engines/masking/masker";
import { analyzeApplicant } from "#engines/pipeline/analyze-applicant";
import { getOutcome } from "#engines/result/part";
import { defaultTalentModel } from "#engines/talent/talent-model";
import { analyzeApplication, createTestModel } from "#testing/analyze";
import { ENGLISH } from "#testing/applicants";
import { startScriptedModel } from "#testing/scripted-model";
import { createMemoryJournal } from "./journal.ts";

/** Injects `fault` into the first evidence call. Any repair call returns `repaired`. */
async function analyzeWithFault(fault, repaired) {
  using model = await startScriptedModel(({ stage }, reply) => {
    if (stage === "repair") return { content: repaired };
    return stage === "evidence" && model.getCalls(stage).length === 1 && fault(JSON.stringify(reply));
  });
  const journal = createMemoryJournal();
  const result = await analyzeApplication(model, { journal });
  expect(getOutcome(result)).toBe("model");
  return { result, journal, evidence: model.getCalls("evidence"), repairs: model.getCalls("repair") };
}

test("a request includes a schema, max_tokens and the reasoning effort", async () => {
  const [{ body }] = (await analyzeWithFault(() => false)).evidence;
  expect(body).toMatchObject({
    model: "scripted",
    reasoning_effort: "low",
    max_tokens: expect.any(Number),
    response_format: { type: "json_schema" },
  });
  expect(JSON.stringify(body.response_format)).not.toMatch(/uniqueItems|pattern|maxLength|maximum/);
});

test.each([
  ["a fence and prose", (json) => `Here you go:\n\`\`\`json\n${json}\n\`\`\``],
  [
    "harmony markers",
    (json) => `<|channel|>analysis<|message|>{hmm<|end|><|channel|>final<|message|>${json}<|return|>`,
  ],
  ["single quotes and a trailing comma", (json) => json.replaceAll('"', "'").replace(/}$/, ",}")],
])("a reply with %s is parsed without another call", async (_name, corrupt) => {
  const { evidence, repairs } = await analyzeWithFault((json) => ({ content: corrupt(json) }));
  expect([evidence.length, repairs.length]).toEqual([1, 0]);
});

test("JSON of the wrong shape gets one repair call, without the essay", async () => {
  const validReply = {
    communication: [4],
    collaboration: [],
    "problem-solving": [],
    initiative: [],
    delivery: [],
    learning: [],
    "customer-focus": [],
    integrity: [],
  };
  const { result, repairs } = await analyzeWithFault(
    () => ({ content: JSON.stringify({ evidence: validReply }) }),
    JSON.stringify(validReply),
  );
  expect(repairs.map(({ sentences }) => sentences)).toEqual([[]]);
  expect(result.evidence[0].quotes[0].sentence).toBe(4);
});

test("a repair that adds content is rejected", async () => {
  const invented =
    '{"communication":[4],"collaboration":[],"problem-solving":[],"initiative":[],"delivery":[],"learning":[],"customer-focus":[],"integrity":[]}';
  const { evidence, repairs } = await analyzeWithFault(() => ({ content: '{"communication":[4]}' }), invented);
  expect([evidence.length, repairs.length]).toEqual([2, 1]);
});

test.each(["length", "stop"])(
  "a truncated reply with finish reason %s halves the batch and is not repaired",
  async (finish) => {
    const { evidence, repairs, journal } = await analyzeWithFault(() => ({ content: '{"communication":[3,1', finish }));
    expect(evidence.map(({ items }) => items.length)).toEqual([8, 4, 4]);
    expect(repairs).toEqual([]);
    expect(journal.calls.filter(({ outcome }) => outcome === "cut-off")).toHaveLength(1);
  },
);

test.each([
  { content: null },
  { content: "I cannot help." },
  { status: 500 },
  { status: 429 },
  { status: 503 },
  { hangUp: true },
])("%j is retried with a new seed", async (fault) => {
  const { evidence } = await analyzeWithFault(() => fault);
  expect(new Set(evidence.map(({ body }) => body.seed)).size).toBe(2);
});

test.each([{ status: 500 }, { content: null }])(
  "a request that always gets %j fails only its parts, and a re-run requests only those",
  async (fault) => {
    using model = await startScriptedModel(({ stage }) => stage === "evidence" && fault);
    const journal = createMemoryJournal();
    const result = await analyzeApplication(model, { journal });
    expect(result.evidence.every(({ status }) => status === "failed")).toBe(true);
    expect(result.summary.overall.status).toBe("ok");

    model.script = () => {};
    model.calls.length = 0;
    expect(getOutcome(await analyzeApplication(model, { journal }))).toBe("model");
    expect(model.calls.map(({ stage }) => stage)).toEqual(["evidence"]);
  },
);

test("retries during an outage do not count as attempts", async () => {
  let faultCount = 0;
  const outages = [];
  using model = await startScriptedModel(() => ++faultCount < 8 && { status: 500 });
  const result = await analyzeApplication(model, { onOutage: (down) => outages.push(down) });
  expect(getOutcome(result)).toBe("model");
  expect(result.summary.overall.attempts).toBe(1);
  expect([outages[0], outages.at(-1)]).toEqual([true, false]);
});

test.each([
  [500, "unreachable"],
  [401, "unauthorized"],
  [404, "not-found"],
  [400, "rejected"],
])("a server that always returns %i causes an error without essay text, not a fallback", async (status, problem) => {
  using model = await startScriptedModel(({ prompt }) => ({ status, error: prompt }));
  const error = await analyzeApplication(model, { outageTimeoutMs: 50 }).catch((thrown) => thrown);
  expect(error).toMatchObject({ problem });
  expect(`${error.stack}${JSON.stringify(error)}`).not.toContain("depot");
});

test("a server with several models requires the model setting", async () => {
  using model = await startScriptedModel(undefined, { models: ["a", "b"] });
  await expect(analyzeApplication(model)).rejects.toMatchObject({ problem: "several-models" });
  expect((await analyzeApplication(model, { model: "b" })).summary.overall.model).toBe("b");
});

test("a redirect is not followed", async () => {
  using redirectTarget = await startScriptedModel();
  using model = await startScriptedModel(() => ({ status: 307, location: `${redirectTarget.url}/chat/completions` }));
  await expect(analyzeApplication(model, { outageTimeoutMs: 20 })).rejects.toMatchObject({ problem: "unreachable" });
  expect(redirectTarget.calls).toEqual([]);
});

test("concurrency is bounded, routing is sticky, and an unreachable replica is skipped", async () => {
  using a = await startScriptedModel(() => sleep(2));
  using b = await startScriptedModel(() => sleep(2));
  await analyzeApplication({ url: [a.url, b.url] }, { itemsPerCall: 1, concurrency: 3 });
  expect([a.peakInFlightCount, b.peakInFlightCount].sort()).toEqual([0, 3]);
  a.close();
  for (const _turn of [1, 2]) expect(getOutcome(await analyzeApplication({ url: [a.url, b.url] }))).toBe("model");
});

test.each([{ content: null }, { content: '{"communication":[3,1', finish: "length" }])(
  "%j on consecutive calls is an outage: no part fails and no batch is halved",
  async (fault) => {
    let calls = 0;
    using model = await startScriptedModel(() => ++calls < 12 && fault);
    expect(getOutcome(await analyzeApplication(model))).toBe("model");
    expect(model.getCalls("evidence").every(({ items }) => items.length === 8)).toBe(true);
  },
);

test("a call that times out is retried", async () => {
  using model = await startScriptedModel(
    ({ stage }) => stage === "screen" && model.getCalls(stage).length === 1 && new Promise(() => {}),
  );
  expect(getOutcome(await analyzeApplication(model, { minTimeoutMs: 50 }))).toBe("model");
  expect(model.getCalls("screen")).toHaveLength(2);
});

test("applicants are balanced across replicas, including a recovered one", async () => {
  using a = await startScriptedModel(() => ({ status: 503 }));
  using b = await startScriptedModel();
  const model = createTestModel([a.url, b.url]);
  const analyzeFourApplicants = () =>
    Promise.all(
      [1, 2, 3, 4].map((role) =>
        analyzeApplicant(createMaskedRevision({ ...ENGLISH, role: `R${role}` }), {
          talent: defaultTalentModel,
          model,
          journal: createMemoryJournal(),
        }),
      ),
    );
  expect((await analyzeFourApplicants()).map(getOutcome)).toEqual(Array(4).fill("model"));
  a.script = () => {};
  await expect
    .poll(
      async () => {
        a.calls.length = 0;
        await analyzeFourApplicants();
        return a.calls.length;
      },
      { timeout: 30_000 },
    )
    .toBe(14);
});

test("an authorization failure is not cached after the key is fixed", async () => {
  using scripted = await startScriptedModel(() => ({ status: 401 }));
  const options = {
    talent: defaultTalentModel,
    model: createTestModel(scripted.url, { firstBackoffMs: 5000 }),
    journal: createMemoryJournal(),
  };
  await expect(analyzeApplicant(createMaskedRevision(ENGLISH), options)).rejects.toMatchObject({
    problem: "unauthorized",
  });
  scripted.script = () => {};
  expect(getOutcome(await analyzeApplicant(createMaskedRevision(ENGLISH), options))).toBe("model");
});

test("a call records the reasoning tokens that the server reports", async () => {
  const { journal } = await analyzeWithFault(() => ({ reasoningTokens: 120 }));
  expect(journal.calls.find(({ stage }) => stage === "evidence").reasoningTokens).toBe(120);
  expect(journal.calls.find(({ stage }) => stage === "summary").reasoningTokens).toBeNull();
});
