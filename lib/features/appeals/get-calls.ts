import { z } from "zod";
import { createEssayView, type Essay } from "#engines/essay/essay";
import type { Language } from "#engines/essay/language";
import { renderSentPrompt } from "#engines/model/call-request";
import { callSchema } from "#engines/model/journal";
import { listPartReplies } from "#engines/model/part-replies";
import type { Summary } from "#engines/result/analysis";
import { listDraftedParts } from "#engines/result/part";
import { getJournalPartId } from "#engines/result/part-id";
import { isDraftingPrompt } from "#engines/result/stages";
import { type Actor, authorize } from "#lib/core/access/permissions";
import { maskStoredRevision } from "#lib/core/applicants/applicant-masks";
import { type LoadedApplicant, loadApplicant } from "#lib/core/applicants/load-applicant";
import { getVisibleCase } from "#lib/features/screening/get-case";
import { getRubricCriteria } from "#lib/features/screening/rubric-versions";
import { getPartNames, listTalentVersions, type PartNames } from "#lib/features/talent/versions";
import { db } from "#lib/platform/db/client";
import { requireFound } from "#lib/platform/errors/require-found";
import { loadCallIndex } from "./load-call-index.ts";
import { type ReplayedResult, replayResult } from "./replay-result.ts";

/** A result version, or `other` for the calls that no result followed. */
const callGroupSchema = z.union([z.literal("other"), z.coerce.number().int().positive()]);
type CallGroup = z.infer<typeof callGroupSchema>;

export const callQuerySchema = z.object({
  version: callGroupSchema.optional().catch(undefined),
  part: z.string().optional().catch(undefined),
});

export type CallDetail = ReplayedResult["calls"][number] & {
  sentPrompt: string;
  /** The values in the reply for the requested part. */
  replyValues: unknown[];
  /** The call's drafts and their rejections: for the requested part, or for all parts if none is requested. */
  drafts: { part: string; refusal?: Summary["refusals"][number] }[];
};

interface GroupCalls {
  /** Undefined for the group `other`, which has no result to rebuild. */
  identical?: boolean;
  /** Ids of the parts whose replay differs from the stored result, except those in `precedentPartIds`. */
  differingPartIds: string[];
  /** Ids of the parts that cannot be rebuilt, because a precedent in their prompt was erased or withdrawn. */
  precedentPartIds: string[];
  parts: string[];
  part?: string;
  criteria: Record<string, string>;
  calls: CallDetail[];
}

export interface CallRecord extends Omit<GroupCalls, "criteria"> {
  version: CallGroup;
  versions: CallGroup[];
  /** True if the selected result is of an earlier revision. */
  isReplaced: boolean;
  names: PartNames & Pick<GroupCalls, "criteria">;
}

/**
 * Returns the model calls of result `version`, limited to `part` if set. The default is the latest result. Returns null
 * if the applicant has neither a result nor a call, and throws `notFound` for an unknown `version`.
 */
export async function getCalls(
  actor: Actor | undefined,
  id: string,
  locale: Language,
  query: z.infer<typeof callQuerySchema> = {},
): Promise<CallRecord | null> {
  authorize(actor, "inspect");
  const applicant = await loadApplicant(actor, { id }, "calls");
  const [results, callIndex, screening, talentVersions] = await Promise.all([
    db.result.findMany({
      where: { applicantId: id },
      select: { id: true, version: true, revisionId: true },
      orderBy: { version: "asc" },
    }),
    loadCallIndex(id),
    getVisibleCase(actor, applicant),
    listTalentVersions(applicant.cycle.id),
  ]);
  const otherKeys = callIndex.flatMap(({ key, resultVersion }) => (resultVersion === null ? key : []));
  const versions: CallGroup[] = [
    ...results.map(({ version }) => version),
    ...(otherKeys.length ? ["other" as const] : []),
  ];
  if (!versions.length) return null;
  const version = query.version ?? results.at(-1)?.version ?? "other";
  const result = version === "other" ? undefined : requireFound(results.find((row) => row.version === version));
  const { calls, criteria, ...group } = await (result
    ? loadResultCalls(result.id, query.part && getJournalPartId(query.part))
    : loadOtherCalls(applicant, otherKeys));
  const isSuggestionHidden = (screening?.suggestion ?? "hidden") === "hidden";
  return {
    ...group,
    version,
    versions,
    isReplaced: result !== undefined && result.revisionId !== applicant.revisionId,
    names: { ...getPartNames(talentVersions, locale), criteria },
    calls: calls.filter(({ stage }) => !(stage === "suggest" && isSuggestionHidden)),
  };
}

async function loadResultCalls(resultId: string, part: string | undefined): Promise<GroupCalls> {
  const { calls, revision, analysis, identical, differences, precedentPartIds } = await replayResult(resultId);
  const masked = createEssayView(revision, "masked");
  const parts: { id: string; refusals?: Summary["refusals"] }[] = listDraftedParts(analysis);
  const callDetails = calls.flatMap((call): CallDetail[] => {
    // A call without `input.parts` may apply to any part, so it is included.
    if (part && call.input.parts && !Object.values(call.input.parts).includes(part)) return [];
    const replies = listPartReplies(call).filter((reply) => !part || reply.part === part);
    const drafts = (isDraftingPrompt(call.stage) ? replies : []).map(({ part: id }) => ({
      part: id,
      refusal: parts
        .find((candidate) => candidate.id === id)
        ?.refusals?.find(({ attempt }) => attempt === call.attempt),
    }));
    const replyValues = part ? replies.map(({ key, values }) => values[key]) : [];
    return [{ ...call, sentPrompt: renderSentPrompt(masked, call.input), replyValues, drafts }];
  });
  const criteria = analysis.screening ? await getRubricCriteria(analysis.screening.rubricId) : [];
  return {
    identical,
    differingPartIds: differences.map((difference) => difference.part).filter((id) => !precedentPartIds.includes(id)),
    precedentPartIds,
    part,
    parts: parts.map(({ id }) => id),
    criteria: Object.fromEntries(criteria.map(({ id, text }) => [id, text])),
    calls: callDetails,
  };
}

/** Only a result stores its masks, so these prompts are rendered with the current masker. */
async function loadOtherCalls({ row, cycle }: LoadedApplicant, keys: string[]): Promise<GroupCalls> {
  const [revisions, calls] = await Promise.all([
    db.revision.findMany({ where: { applicantId: row.id } }),
    db.call.findMany({ where: { applicantId: row.id, key: { in: keys } }, orderBy: { createdAt: "asc" } }),
  ]);
  const essaysByHash = new Map(
    revisions.map((stored) => [stored.hash, createEssayView(maskStoredRevision(stored, row, cycle.blind), "masked")]),
  );
  const callDetails = calls.map((stored): CallDetail => {
    const call = callSchema.parse(stored);
    const sentPrompt = renderSentPrompt(essaysByHash.get(call.revision) as Essay, call.input);
    return { ...call, at: stored.createdAt, sentPrompt, replyValues: [], drafts: [] };
  });
  return { differingPartIds: [], precedentPartIds: [], parts: [], criteria: {}, calls: callDetails };
}
