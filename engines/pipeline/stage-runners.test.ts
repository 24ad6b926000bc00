import { expect, test } from "vitest";
import { createMaskedRevision } from "#engines/masking/masker";
import { createMemoryJournal } from "#engines/model/journal";
import { groupPartsByField, listParts } from "#engines/result/part";
import { findPartStage, parsePartId } from "#engines/result/part-id";
import { READING_STAGE_NAMES, STAGE_NAMES, STAGES } from "#engines/result/stages";
import { assignCriterionIds } from "#engines/stages/screening/rubric";
import { defaultTalentModel as talent } from "#engines/talent/talent-model";
import { createTestModel } from "#testing/analyze";
import { ENGLISH } from "#testing/applicants";
import { CRITERIA } from "#testing/screening";
import { startScriptedModel } from "#testing/scripted-model";
import { analyzeApplicant } from "./analyze-applicant.ts";

const criteria = assignCriterionIds(CRITERIA.map((text) => ({ text, required: true, cites: [] })));
const screening = { rubricId: "r", criteria, suggests: true, findPrecedents: async () => [] };

/** Runs only `stage`, and returns the analysis and its journalled calls. */
async function runSingleStage(stage) {
  using scripted = await startScriptedModel();
  const journal = createMemoryJournal();
  const analysis = await analyzeApplicant(createMaskedRevision(ENGLISH), {
    talent,
    journal,
    model: createTestModel(scripted.url),
    stages: READING_STAGE_NAMES.filter((name) => name === stage),
    screening: STAGES[stage].requiresRubric ? screening : undefined,
  });
  return { analysis, calls: journal.calls };
}

test.each(STAGE_NAMES)("the %s stage matches its row in STAGES", async (stage) => {
  const { fields, partKinds, draftingPrompts } = STAGES[stage];
  const { analysis, calls } = await runSingleStage(stage);
  const partIds = listParts(analysis).map(({ id }) => id);
  const writtenFields = Object.entries(groupPartsByField(analysis)).filter(([, parts]) => parts.length);

  expect(writtenFields.map(([field]) => field)).toEqual(Object.keys(fields));
  expect(new Set(partIds.map((id) => parsePartId(id).kind))).toEqual(new Set(partKinds));
  expect(new Set(partIds.map(findPartStage))).toEqual(new Set([stage]));
  expect(calls.map((call) => call.stage)).toEqual(expect.arrayContaining([...draftingPrompts]));
});
