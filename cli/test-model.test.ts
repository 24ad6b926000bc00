import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { runMitjul } from "#testing/mitjul-process";
import { startScriptedModel } from "#testing/scripted-model";

const readLines = (path) =>
  readFileSync(path, "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
const claims = readLines("engines/grounding/golden-set.jsonl");
const questions = readLines("engines/policy/golden-questions.jsonl");

test("the report has the model's own verdicts, the server's token counts and a linear estimate", async () => {
  // The verifier rejects exactly the claims that contain a percent sign. The policy call stops one question.
  using model = await startScriptedModel(
    ({ stage, items, prompt }, reply) => {
      for (const { key, line = "" } of items) {
        if (stage === "verify" && prompt.includes("for: not stated") && line.includes("%"))
          reply[key].verdict = "unsupported-claim";
        if (stage === "screen" && line.includes("school run")) reply[key] = "children";
      }
      return { promptTokens: 20_000, cachedTokens: 5000, reasoningTokens: stage === "evidence" ? 9 : 2 };
    },
    { listed: { owned_by: "llamacpp" } },
  );
  const { code, stdout } = await runMitjul(["test-model", "--json", "--applicants", "7200"], {
    LLM_BASE_URL: model.url,
  });
  const report = JSON.parse(stdout);
  const countRejected = (supported) => {
    const cases = claims.filter((line) => line.supported === supported);
    return [cases.filter(({ claim }) => claim.includes("%")).length, cases.length];
  };
  const prohibitedCount = questions.filter(({ category }) => category).length;
  expect({ code, ...report }).toMatchObject({
    code: 0,
    model: "scripted",
    servers: [{ url: model.url, software: "llamacpp" }],
    claims: { caughtByVerifier: countRejected(false), rejectedByVerifier: countRejected(true), uncheckedCount: 0 },
    questions: { stoppedByModel: [1, expect.any(Number)], wronglyStopped: [0, questions.length - prohibitedCount] },
    samples: { applicantCount: 30, hadOutage: false, reasoningTokens: { maxPerCall: 9 } },
  });
  const {
    samples,
    estimate,
    questions: { stopped, stoppedByModel },
  } = report;
  expect(stopped).toEqual([prohibitedCount - stoppedByModel[1] + 1, prohibitedCount]);
  expect(samples.cachedTokens / samples.promptTokens).toBe(0.25);
  expect(samples.reasoningTokens.total).toBe(2 * samples.callCount + 7 * model.getCalls("evidence").length);
  expect(estimate.hours).toBeCloseTo(samples.seconds / 15);
}, 120_000);

test.each([
  [[], "No model is connected"],
  [["--applicants", "many"], "--applicants"],
])("with the arguments %j and no model, the error says: %s", async (args, message) => {
  expect(await runMitjul(["test-model", ...args])).toMatchObject({
    code: 1,
    stdout: "",
    stderr: expect.stringContaining(message),
  });
});
