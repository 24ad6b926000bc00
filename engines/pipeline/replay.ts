import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import type { MaskedRevision } from "#engines/essay/revision";
import { hasSameMasks } from "#engines/masking/masker";
import type { Model } from "#engines/model/batch-completer";
import { DEFAULT_EFFORT, EFFORTS } from "#engines/model/efforts";
import { type Call, createMemoryJournal } from "#engines/model/journal";
import type { ModelClient } from "#engines/model/journalled-caller";
import { countBudgetTokens } from "#engines/model/token-budget";
import type { Analysis, Part } from "#engines/result/analysis";
import { isModelWritten, listParts } from "#engines/result/part";
import { getRoleAreas } from "#engines/talent/talent-model";
import { getPromptsVersion } from "#prompts/all";
import { type AnalysisOptions, analyzeApplicant } from "./analyze-applicant.ts";
import { mergeModelParts } from "./merge-model-parts.ts";
import { mergePreviousParts } from "./merge-previous-parts.ts";

/** The settings that determine which calls are made. Together with the journal, they determine a result. */
export const planSchema = z.object({
  model: z.string(),
  /** The requested effort. Each call records the one that was sent. */
  effort: z.enum(EFFORTS),
  temperatures: z.record(z.string(), z.number()).optional(),
  /** Null means unlimited. */
  itemsPerCall: z.int().nullable(),
  tokenBudget: z.int(),
  criteriaModel: z.string().optional(),
  prompts: z.string().optional(),
});
export type Plan = z.infer<typeof planSchema>;

export const buildPlan = async (
  { server, itemsPerCall, tokenBudget, criteria, promptOverrides }: Model,
  isScreened = false,
): Promise<Plan> => ({
  model: await server.resolveModelName(),
  effort: server.settings.effort ?? DEFAULT_EFFORT,
  temperatures: server.settings.temperatures,
  itemsPerCall: Number.isFinite(itemsPerCall) ? itemsPerCall : null,
  tokenBudget,
  criteriaModel: isScreened ? await criteria?.resolveModelName() : undefined,
  prompts: getPromptsVersion(promptOverrides),
});

export interface ReplayReport {
  identical: boolean;
  /** The number of calls that the current code makes and the journal lacks. A failed part also adds to it. */
  missingCalls: number;
  differences: { part: string; stored?: Part; rebuilt?: Part }[];
}

/** Re-runs the stages from journalled replies only, and compares each part with `stored`. */
export async function replayAnalysis(
  revision: MaskedRevision,
  stored: Analysis,
  {
    plan,
    calls,
    ...options
  }: { plan?: Plan; calls: Call[] } & Pick<AnalysisOptions, "talent" | "previous" | "screening">,
): Promise<ReplayReport> {
  let missingCalls = 0;
  async function complete(): Promise<"failed"> {
    missingCalls++;
    return "failed";
  }
  const createOfflineClient = (name: string, settings: Plan): ModelClient => ({
    settings,
    resolveModelName: async () => name,
    complete,
    isHealthy: async () => true,
  });
  const usedTokens = calls.reduce((sum, call) => sum + countBudgetTokens(call), 0);
  const model = plan && {
    server: createOfflineClient(plan.model, plan),
    criteria: createOfflineClient(plan.criteriaModel ?? plan.model, plan),
    itemsPerCall: plan.itemsPerCall ?? Infinity,
    // Concurrent calls finish in another order in a replay, so the total decides why a call is not in the journal.
    tokenBudget: usedTokens >= plan.tokenBudget ? 0 : Infinity,
  };
  const roleAreas = getRoleAreas(options.talent, revision.role);
  const rebuilt = await analyzeApplicant(revision, {
    ...options,
    model,
    journal: createMemoryJournal([...calls]),
    redraftCount: stored.redraftCount ?? 0,
    usesAllAreas: stored.questions.some(({ area }) => !roleAreas.some(({ id }) => id === area)),
  });
  // Results of earlier versions have no retained parts, even where a re-run failed.
  const hasRetainedParts = listParts(stored).some(({ rerunFailed }) => rerunFailed);
  // If the masks changed, the retained parts were masked again, so only the failure can be reproduced, not their text.
  const previous =
    options.previous && hasSameMasks(revision, options.previous.masks) ? options.previous.analysis : stored;
  let merged = rebuilt;
  if (plan && hasRetainedParts) merged = mergePreviousParts(rebuilt, previous, options.talent);
  if (!plan && options.previous && listParts(stored).some(isModelWritten))
    merged = mergeModelParts(rebuilt, previous, options.screening?.criteria);

  // Round-trip through JSON, as `stored` was, to drop undefined properties.
  const [storedParts, rebuiltParts] = [indexPartsById(stored), indexPartsById(JSON.parse(JSON.stringify(merged)))];
  const differences = [...new Set([...storedParts.keys(), ...rebuiltParts.keys()])]
    .map((part) => ({ part, stored: storedParts.get(part), rebuilt: rebuiltParts.get(part) }))
    .filter((pair) => !isDeepStrictEqual(pair.stored, pair.rebuilt));
  return { identical: !differences.length, missingCalls, differences };
}

const indexPartsById = (analysis: Analysis): Map<string, Part> =>
  new Map(listParts(analysis).map((part) => [part.id, part]));
