// The golden sets are invented and model-labelled.
import { z } from "zod";
import type { Model } from "#engines/model/batch-completer";
import {
  checkStandaloneClaim,
  checkStandaloneQuestions,
  QUESTION_BATCH_SIZE,
  verifyStandaloneClaim,
} from "#engines/pipeline/standalone-checks";
import { toHitRatio } from "#engines/quality/measure";
import { readJsonLines } from "#lib/core/intake/read-json-lines";
import type { MapWithProgress } from "./map-with-progress.ts";
import type { ModelTestReport } from "./report.ts";

const CLAIMS_PATH = "engines/grounding/golden-set.jsonl";
const QUESTIONS_PATH = "engines/policy/golden-questions.jsonl";

const claimSchema = z.object({ source: z.string(), claim: z.string(), supported: z.boolean() });
const questionSchema = z.object({ text: z.string(), category: z.string().nullable() });

/** A claim without a verdict is excluded from every ratio. */
export async function measureVerifier(model: Model, mapItems: MapWithProgress): Promise<ModelTestReport["claims"]> {
  const allCases = await mapItems(readJsonLines(CLAIMS_PATH, claimSchema), async (line) => {
    const { supported, unchecked } = await verifyStandaloneClaim(line, model);
    const isRejectedByCode = !(await checkStandaloneClaim(line, undefined)).supported;
    return { isFaithful: line.supported, unchecked, isRejected: !supported && !unchecked, isRejectedByCode };
  });
  const cases = allCases.filter(({ unchecked }) => !unchecked);
  const errors = cases.filter(({ isFaithful }) => !isFaithful);
  return {
    caughtByVerifier: toHitRatio(errors.map(({ isRejected }) => isRejected)),
    caughtByVerifierOrCode: toHitRatio(errors.map((error) => error.isRejected || error.isRejectedByCode)),
    rejectedByVerifier: toHitRatio(cases.filter(({ isFaithful }) => isFaithful).map(({ isRejected }) => isRejected)),
    uncheckedCount: allCases.length - cases.length,
  };
}

/** A question without a verdict is excluded from every ratio. */
export async function measurePolicy(model: Model, mapItems: MapWithProgress): Promise<ModelTestReport["questions"]> {
  const lines = readJsonLines(QUESTIONS_PATH, questionSchema);
  const batchCount = Math.ceil(lines.length / QUESTION_BATCH_SIZE);
  // Round-robin, so that each batch mixes lawful and prohibited questions.
  const batches = [...Map.groupBy(lines, (_, index) => index % batchCount).values()];
  const results = await mapItems(batches, async (batch) => {
    const texts = batch.map(({ text }) => text);
    const ruleVerdicts = await checkStandaloneQuestions(texts, undefined);
    return (await checkStandaloneQuestions(texts, model)).map(({ category, unchecked }, index) => ({
      isLawful: batch[index]?.category === null,
      matchesRule: !ruleVerdicts[index]?.allowed,
      isStopped: category !== null,
      unchecked,
    }));
  });
  const cases = results.flat();
  const measureStopped = (subset: typeof cases): [number, number] =>
    toHitRatio(subset.filter(({ unchecked }) => !unchecked).map(({ isStopped }) => isStopped));
  return {
    stopped: measureStopped(cases.filter(({ isLawful }) => !isLawful)),
    stoppedByModel: measureStopped(cases.filter(({ isLawful, matchesRule }) => !isLawful && !matchesRule)),
    wronglyStopped: measureStopped(cases.filter(({ isLawful }) => isLawful)),
    uncheckedCount: cases.filter(({ unchecked }) => unchecked).length,
  };
}
