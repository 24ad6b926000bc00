import { createEssayView } from "#engines/essay/essay";
import { createMaskedRevision } from "#engines/masking/masker";
import { createMemoryJournal } from "#engines/model/journal";
import { ModelServer } from "#engines/model/server";
import { analyzeApplicant } from "#engines/pipeline/analyze-applicant";
import { buildResult } from "#engines/result/result";
import { defaultTalentModel } from "#engines/talent/talent-model";
import { ENGLISH } from "./applicants.ts";

export function createTestModel(url, { itemsPerCall = Infinity, tokenBudget = 100_000, ...server } = {}) {
  const settings = {
    baseUrls: [url].flat(),
    concurrency: 4,
    outageTimeoutMs: 5000,
    firstBackoffMs: 1,
    ...server,
  };
  return { server: new ModelServer(settings), itemsPerCall, tokenBudget };
}

/** Runs the pipeline on one application, and returns the result that `mitjul analyze` would write. */
export async function analyzeApplication(
  scripted,
  { application = ENGLISH, journal = createMemoryJournal(), talent = defaultTalentModel, ...settings } = {},
) {
  const revision = createMaskedRevision(application);
  const analysis = await analyzeApplicant(revision, {
    talent,
    journal,
    model: scripted && createTestModel(scripted.url, settings),
  });
  return buildResult(application.id, createEssayView(revision, "masked"), analysis);
}
