import { expect, test } from "vitest";
import { createMaskedRevision } from "#engines/masking/masker";
import { createMemoryJournal } from "#engines/model/journal";
import { defaultTalentModel } from "#engines/talent/talent-model";
import { createTestModel } from "#testing/analyze";
import { ENGLISH } from "#testing/applicants";
import { startScriptedModel } from "#testing/scripted-model";
import { analyzeApplicant } from "./analyze-applicant.ts";

/**
 * Analyses twice with empty journals, applying `edit` to the talent model in between. Returns both analyses, and the
 * second run's reply keys by prompt name.
 */
async function rerunAfterEdit(edit, settings) {
  using scripted = await startScriptedModel();
  const analyze = (talent, options) =>
    analyzeApplicant(createMaskedRevision(ENGLISH), {
      talent,
      model: createTestModel(scripted.url),
      journal: createMemoryJournal(),
      ...options,
    });
  const before = await analyze(defaultTalentModel);
  scripted.calls.length = 0;
  const talent = structuredClone(defaultTalentModel);
  edit(talent);
  const previous = { analysis: before, talent: defaultTalentModel, masks: createMaskedRevision(ENGLISH).masks };
  const after = await analyze(talent, { previous, model: createTestModel(scripted.url, settings) });
  const requestedKeys = Object.fromEntries(
    scripted.calls.map(({ stage, items }) => [stage, items.map(({ key }) => key)]),
  );
  return { before, after, requestedKeys };
}

test("changing one competency re-requests only its parts", async () => {
  const { before, after, requestedKeys } = await rerunAfterEdit(({ competencies }) => {
    competencies[1].definition.en = "Works well with other departments.";
  });
  const expectedKeys = ["collaboration"];
  expect(requestedKeys).toEqual({
    evidence: expectedKeys,
    questions: expectedKeys,
    coverage: expectedKeys,
    screen: ["A", "B", "C"],
  });
  expect(after).toEqual(before);
});

test("a change that affects no prompt sends no request", async () => {
  const { requestedKeys } = await rerunAfterEdit(({ competencies: [first] }) => {
    first.anchors.en[0] = "Never explains.";
    first.definition.ko = "다른 정의";
  });
  expect(requestedKeys).toEqual({});
});

test("a new policy invalidates the questions, and a new model invalidates all parts", async () => {
  const { requestedKeys } = await rerunAfterEdit((talent) => talent.policy.pop());
  expect(Object.keys(requestedKeys).sort()).toEqual(["coverage", "questions", "screen", "verify"]);
  expect(Object.keys((await rerunAfterEdit(() => {}, { model: "newer" })).requestedKeys)).toContain("summary");
});
