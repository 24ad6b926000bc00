import { afterEach, expect, test, vi } from "vitest";
import { checkStandaloneQuestions } from "#engines/pipeline/standalone-checks";
import { startScriptedModel } from "#testing/scripted-model";
import { withInteractiveModel } from "./with-interactive-model.ts";

async function screenWith(script, { timeoutMs, ...serverOptions } = {}) {
  using server = await startScriptedModel(script, serverOptions);
  vi.stubEnv("LLM_BASE_URL", server.url);
  return await withInteractiveModel((model) => checkStandaloneQuestions(["What went wrong?"], model), timeoutMs);
}

afterEach(() => vi.unstubAllEnvs());

test.each([
  [401, "modelUnauthorized", "LLM_API_KEY"],
  [403, "modelUnauthorized", "LLM_API_KEY"],
  [404, "modelNotFound", "LLM_MODEL"],
  [400, "modelRejected", "Status"],
])("HTTP %i is reported as %s, which names %s", async (status, code, hint) => {
  await expect(screenWith(() => ({ status }))).rejects.toMatchObject({ code, message: expect.stringContaining(hint) });
});

test("a server with several models is reported as modelAmbiguous", async () => {
  await expect(screenWith(undefined, { models: ["a", "b"] })).rejects.toMatchObject({ code: "modelAmbiguous" });
});

test("a server that never replies is reported as modelTimeout", async () => {
  await expect(screenWith(() => new Promise(() => {}), { timeoutMs: 300 })).rejects.toMatchObject({
    code: "modelTimeout",
  });
});
