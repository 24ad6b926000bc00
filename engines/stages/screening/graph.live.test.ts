import { expect, test } from "vitest";
import { createEssayView } from "#engines/essay/essay";
import { isExperience } from "#engines/grounding/citations";
import { createMaskedRevision } from "#engines/masking/masker";
import { createBatchCompleter } from "#engines/model/batch-completer";
import { createMemoryJournal } from "#engines/model/journal";
import { defaultTalentModel as talent } from "#engines/talent/talent-model";
import { connectModel } from "#lib/platform/model/connect-model";
import { readSettings } from "#lib/platform/settings/settings";

import { CRITERIA, createApplicationWithSentence } from "#testing/screening";
import { screenApplicant } from "./graph.ts";
import { assignCriterionIds } from "./rubric.ts";

test("with a real model, screening cites only statements and follows the escalation rules", {
  timeout: 3_600_000,
}, async () => {
  const essay = createEssayView(
    createMaskedRevision(createApplicationWithSentence("T-1", "Our depot sent out 90 vans each morning.")),
    "masked",
  );
  const journal = createMemoryJournal();
  const completeBatch = await createBatchCompleter(connectModel(readSettings(), { outageTimeoutMs: 60_000 }), essay, {
    journal,
  });
  const criteria = assignCriterionIds(CRITERIA.map((text) => ({ text, required: true, cites: [] })));
  const screening = await screenApplicant({ essay, talent, completeBatch }, completeBatch, {
    rubricId: "r",
    criteria,
    suggests: true,
    findPrecedents: async () => [],
  });

  expect(screening.criteria).toMatchObject(
    criteria.map(({ id }) => ({ criterion: id, origin: "model", status: "ok" })),
  );
  for (const { cites } of [...screening.criteria, ...screening.contradictions.pairs])
    expect(cites.every((number) => isExperience(essay.sentences[number - 1]))).toBe(true);
  expect(screening.criteria.filter(({ verdict, cites }) => verdict === "shown" && !cites.length)).toEqual([]);
  expect(screening.escalations.includes("unclear")).toBe(
    screening.criteria.some(({ verdict }) => verdict === "unclear"),
  );
  expect(screening.brief.sentences.length > 0 || screening.escalations.includes("unfinished")).toBe(true);
});
