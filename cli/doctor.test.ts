import { expect, test } from "vitest";
import { runMitjul } from "#testing/mitjul-process";
import { startScriptedModel } from "#testing/scripted-model";

async function runDoctor(script, options, env) {
  using model = await startScriptedModel(script, options);
  const { code, stdout } = await runMitjul(["doctor", "--json"], { LLM_BASE_URL: model.url, ...env });
  const checks = stdout
    .trim()
    .split("\n")
    .flatMap((line) => JSON.parse(line).checks);
  return { code, findings: checks.map(({ finding }) => finding), fixes: checks.flatMap(({ fix }) => fix ?? []) };
}

const enforceSchema = ({ items: [{ schema }] }) => schema.enum && { content: JSON.stringify({ word: schema.enum[0] }) };

test("a healthy server passes every check", async () => {
  const listed = { owned_by: "vllm", max_model_len: 131_072 };
  expect(await runDoctor((call) => ({ ...enforceSchema(call), cachedTokens: 608 }), { listed })).toEqual({
    code: 0,
    findings: [
      "connected",
      "model-answers",
      "schema-enforced",
      "context-enough",
      "cache-hits",
      "reasoning-off",
      "whitespace-limited",
    ],
    fixes: [],
  });
});

test("each failed check is reported with the server flag that fixes it", async () => {
  const listed = { owned_by: "vllm", max_model_len: 4096 };
  expect(await runDoctor(() => ({ cachedTokens: 0 }), { listed })).toEqual({
    code: 1,
    findings: [
      "connected",
      "model-answers",
      "schema-ignored",
      "context-small",
      "cache-misses",
      "reasoning-off",
      "whitespace-limited",
    ],
    fixes: [
      expect.stringContaining("--reasoning-parser"),
      "--max-model-len 32768",
      expect.stringContaining("--enable-prefix-caching"),
    ],
  });
});

test("silent prompt truncation is detected", async () => {
  const { findings, fixes } = await runDoctor((call) => ({ ...enforceSchema(call), promptTokens: 4096 }));
  expect(findings.slice(3)).toEqual(["context-cut", "cache-unreported", "reasoning-off"]);
  expect(fixes).toEqual(["OLLAMA_CONTEXT_LENGTH=16384"]);
});

test("the checks stop at a failure that invalidates the remaining ones", async () => {
  expect((await runDoctor(() => ({ status: 401 }))).findings).toEqual(["connected", "unauthorized"]);
  expect((await runDoctor(undefined, { models: ["a", "b"] })).findings).toEqual(["connected", "several-models"]);
  expect(await runMitjul(["doctor"])).toMatchObject({ code: 1, stderr: expect.stringContaining("LLM_BASE_URL") });
});

test.each([
  ["openai/gpt-oss-20b", {}, true],
  ["hiring-model", { root: "/models/gpt-oss-120b" }, true],
  ["Qwen/Qwen3-8B", {}, false],
])("the retention flag is offered for %s %j: %s", async (name, listing, isOffered) => {
  const listed = { owned_by: "vllm", max_model_len: 32_768, ...listing };
  const { fixes } = await runDoctor((call) => ({ ...enforceSchema(call), cachedTokens: 0 }), {
    listed,
    models: [name],
  });
  expect(fixes).toEqual([`--enable-prefix-caching${isOffered ? " --prefix-cache-retention-interval 128" : ""}`]);
});

test.each([
  [{ server: "vllm", reasoningTokens: 200 }, "none", ["effort-required", "whitespace-limited"]],
  [{ server: "vllm", reasoningTokens: 200, rejectsStructuralTag: true }, "", ["reasoning-on", "whitespace-unlimited"]],
  [{ server: "ollama" }, "low", ["effort-unsupported"]],
  [{ server: "ollama" }, "", ["reasoning-off"]],
])('%j with the effort "%s" is reported as %j', async (emulation, effort, expectedFindings) => {
  const options = { emulation: { contextTokens: 16_384, ...emulation } };
  const { code, findings } = await runDoctor(enforceSchema, options, { LLM_REASONING_EFFORT: effort });
  expect([code, findings[3], findings.slice(5)]).toEqual([0, "context-enough", expectedFindings]);
});

test("the embedding model is tested at LLM_EMBEDDING_BASE_URL, or else on the chat server", async () => {
  using embeddingServer = await startScriptedModel();
  embeddingServer.embed = () => [0, 1, 0];
  const env = { LLM_EMBEDDING_MODEL: "embedder" };
  const failure = await runDoctor(enforceSchema, {}, env);
  expect([failure.code, failure.findings.at(-1)]).toEqual([1, "embedding-unavailable"]);
  const success = await runDoctor(enforceSchema, {}, { ...env, LLM_EMBEDDING_BASE_URL: embeddingServer.url });
  expect([success.code, success.findings.at(-1)]).toEqual([0, "embedding-works"]);
});
