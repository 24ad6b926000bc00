import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { createMaskedRevision } from "#engines/masking/masker";
import { callSchema, createMemoryJournal } from "#engines/model/journal";
import { getOutcome } from "#engines/result/part";
import { defaultTalentModel as talent } from "#engines/talent/talent-model";
import { createTestModel } from "#testing/analyze";
import { ENGLISH } from "#testing/applicants";
import { startScriptedModel } from "#testing/scripted-model";
import { analyzeApplicant } from "./analyze-applicant.ts";
import { buildPlan, planSchema, replayAnalysis } from "./replay.ts";

const revision = createMaskedRevision(ENGLISH);

async function analyzeWithScript(script, settings) {
  using scripted = await startScriptedModel(script);
  const [model, journal] = [createTestModel(scripted.url, settings), createMemoryJournal()];
  const stored = JSON.parse(JSON.stringify(await analyzeApplicant(revision, { talent, model, journal })));
  return { stored, options: { talent, plan: await buildPlan(model), calls: journal.calls } };
}

const FAULTS = [
  undefined,
  undefined,
  { content: null },
  { content: '{"A":[1', finish: "length" },
  { status: 500 },
  { status: 400, error: "maximum context length" },
];

test("a replay reproduces the result after any sequence of faults", () =>
  fc.assert(
    fc.asyncProperty(
      fc.array(fc.constantFrom(...FAULTS), { maxLength: 25 }),
      fc.constantFrom(1, 3, Infinity),
      async (faults, itemsPerCall) => {
        const remainingFaults = [...faults];
        const { stored, options } = await analyzeWithScript(({ stage }) => stage !== "probe" && remainingFaults.pop(), {
          itemsPerCall,
        });
        expect((await replayAnalysis(revision, stored, options)).differences).toEqual([]);
      },
    ),
    { seed: 1, numRuns: 12 },
  ));

test("a replay reports each part that differs from the stored result", async () => {
  const { stored, options } = await analyzeWithScript();
  expect(await replayAnalysis(revision, stored, options)).toEqual({
    identical: true,
    missingCalls: 0,
    differences: [],
  });
  stored.evidence[0].sentences = [1];
  expect((await replayAnalysis(revision, stored, options)).differences).toMatchObject([
    { part: "evidence:communication", stored: { sentences: [1] } },
  ]);
  const calls = options.calls.filter(({ stage }) => stage !== "screen");
  expect(await replayAnalysis(revision, stored, { ...options, calls })).toMatchObject({
    identical: false,
    missingCalls: 1,
  });
});

test("a result that has questions for competencies outside its role still replays", async () => {
  const { stored, options } = await analyzeWithScript();
  const narrowed = { ...talent, roles: [{ title: ENGLISH.role, competencies: ["learning"] }] };
  const { differences } = await replayAnalysis(revision, stored, { ...options, talent: narrowed });
  expect(differences.filter(({ part }) => part.startsWith("questions"))).toEqual([]);
});

const RELEASED_RESULTS = JSON.parse(gunzipSync(readFileSync("testing/fixtures/journals-dc0bbd3.json.gz")));
// That release included the masks in the hash, and a stored revision keeps its hash.
const releasedRevision = { ...revision, hash: RELEASED_RESULTS["context overflow"].calls[0].revision };

test.each(Object.keys(RELEASED_RESULTS))("a result of release dc0bbd3 with %s replays identically", async (name) => {
  const { analysis, plan, calls } = RELEASED_RESULTS[name];
  const options = { talent, plan: planSchema.parse(plan), calls: calls.map((call) => callSchema.parse(call)) };
  expect((await replayAnalysis(releasedRevision, analysis, options)).differences).toEqual([]);
});

test("a journal of release dc0bbd3 is resumed on a reasoning model without any call", async () => {
  const { calls } = RELEASED_RESULTS["1,500 reasoning tokens"];
  const emulation = { server: "vllm", contextTokens: 16_384, reasoningTokens: 1500 };
  using scripted = await startScriptedModel(undefined, { emulation });
  const [model, journal] = [createTestModel(scripted.url), createMemoryJournal([...calls])];
  expect(getOutcome(await analyzeApplicant(releasedRevision, { talent, model, journal }))).toBe("model");
  expect(scripted.calls).toEqual([]);
});
