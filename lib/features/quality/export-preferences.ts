import { createEssayView } from "#engines/essay/essay";
import { checkDisclosure } from "#engines/grounding/check-disclosure";
import { createTextMasker } from "#engines/masking/masker";
import { findOtherNames, maskOtherNames } from "#engines/masking/names/other-names";
import { listPartReplies, type PartReply } from "#engines/model/part-replies";
import { buildPreference, type MaskedSource, type Preference, toSummaryReply } from "#engines/quality/preferences";
import type { Part } from "#engines/result/analysis";
import { groupDraftedPartsByStage, isModelWritten } from "#engines/result/part";
import { getAnnotatedPartId } from "#engines/result/part-id";
import { listAccessibleRoles } from "#lib/core/access/access-scope";
import { type Actor, authorize } from "#lib/core/access/permissions";
import { type IdentityRow, maskStoredRevision, parseIdentity } from "#lib/core/applicants/applicant-masks";
import { writeAuditEvent } from "#lib/core/audit/audit";
import { type LoadedResult, loadResult } from "#lib/features/appeals/load-result";
import { db } from "#lib/platform/db/client";
import type { Annotation } from "#lib/platform/db/generated/client";

const BATCH_SIZE = 50;

/**
 * Streams the cycle's preference pairs as JSON Lines. The file is used outside Mitjul, so the current masker always
 * applies, with blind-hiring masks.
 */
export async function exportPreferences(actor: Actor | undefined, cycleId: string): Promise<AsyncIterable<Buffer>> {
  authorize(actor, "operate");
  await listAccessibleRoles(actor, cycleId);
  const revisions = await db.annotation.groupBy({
    by: ["revisionId"],
    where: { retractedAt: null, revision: { applicant: { cycleId } } },
    orderBy: { revisionId: "asc" },
  });
  await writeAuditEvent(actor, "exported", "preferences", { cycleId });
  return (async function* () {
    for (let start = 0; start < revisions.length; start += BATCH_SIZE) {
      const lines = await Promise.all(
        revisions.slice(start, start + BATCH_SIZE).map(({ revisionId }) => buildPreferenceLines(revisionId)),
      );
      yield Buffer.from(lines.flat().join(""));
    }
  })();
}

async function buildPreferenceLines(revisionId: string): Promise<string[]> {
  const stored = await db.revision.findFirst({
    where: { id: revisionId, applicant: { optedOut: false } },
    include: { applicant: true, annotations: { where: { retractedAt: null }, orderBy: { createdAt: "asc" } } },
  });
  if (!stored) return [];
  const { applicant, annotations } = stored;
  const results = new Map<string | null, LoadedResult | undefined>();
  for (const { resultId } of annotations)
    if (resultId && !results.has(resultId)) results.set(resultId, await loadResult(resultId));
  const masked = maskForExport(stored, applicant);

  return [...Map.groupBy(annotations, getAnnotatedPartId)].flatMap(([part, partAnnotations]) => {
    const findRatedPart = ({ resultId }: Annotation): DisplayedPart | undefined =>
      findDisplayedPart(results.get(resultId), part);
    const changes = partAnnotations.filter(({ kind }) => kind !== "helpful" && kind !== "unhelpful");
    const latestChange = changes.at(-1);
    const pair = latestChange
      ? buildCorrectionPreference(findRatedPart(latestChange), changes, masked)
      : buildRatingPreference(partAnnotations, findRatedPart, masked);
    const source = latestChange ? "correction" : "rating";
    return pair ? `${JSON.stringify({ ...pair, source, part, applicantId: applicant.id })}\n` : [];
  });
}

function maskForExport(stored: unknown, applicant: IdentityRow): MaskedSource {
  const revision = maskStoredRevision(stored, applicant, true);
  const masks = revision.answers.map(({ text }, index) => [...(revision.masks[index] ?? []), ...findOtherNames(text)]);
  const maskText = createTextMasker(revision, parseIdentity(applicant));
  return {
    essay: createEssayView({ ...revision, masks }, "masked"),
    maskText: (text) => maskOtherNames(maskText(text)),
  };
}

/** A model-generated part, as it was displayed to a reader. */
interface DisplayedPart {
  result: LoadedResult;
  part: Part;
  /** The accepted draft. It differs from `firstDraft` if that one was rejected. */
  finalDraft: PartReply;
  firstDraft: PartReply;
}

function findDisplayedPart(result: LoadedResult | undefined, id: string): DisplayedPart | undefined {
  for (const [stage, parts] of Object.entries(result ? groupDraftedPartsByStage(result.analysis) : {})) {
    const part = parts.find((candidate) => candidate.id === id && isModelWritten(candidate));
    if (!result || !part) continue;
    const drafts = result.calls
      .filter((call) => call.stage === stage && call.model === part.model && call.promptVersion === part.promptVersion)
      .flatMap(listPartReplies)
      .filter((reply) => reply.part === id);
    const [firstDraft, finalDraft] = [drafts[0], drafts.at(-1)];
    return firstDraft && finalDraft && { result, part, firstDraft, finalDraft };
  }
}

/** Returns a pair that prefers the latest corrected summary, or the reader-edited evidence, to the model's output. */
function buildCorrectionPreference(
  displayed: DisplayedPart | undefined,
  changes: Annotation[],
  masked: MaskedSource,
): Preference | undefined {
  if (!displayed) return undefined;
  const { result, part, finalDraft } = displayed;
  const correctedText = changes.at(-1)?.text;
  if (correctedText) {
    const isUsable = finalDraft.call.stage === "summary" && !checkDisclosure(correctedText).length;
    return isUsable
      ? buildPreference(masked, finalDraft, toSummaryReply(masked.essay, part.id, masked.maskText(correctedText)))
      : undefined;
  }
  const sentences = new Set(result.analysis.evidence.find(({ id }) => id === part.id)?.sentences);
  for (const { kind, sentence } of changes) sentences[kind === "mark" ? "add" : "delete"](sentence as number);
  return buildPreference(
    masked,
    finalDraft,
    [...sentences].sort((a, b) => a - b),
  );
}

/**
 * Returns a pair that prefers a part rated helpful to another run's part rated unhelpful, or else to a rejected draft.
 */
function buildRatingPreference(
  ratings: Annotation[],
  findRatedPart: (rating: Annotation) => DisplayedPart | undefined,
  masked: MaskedSource,
): Preference | undefined {
  const findPartsByMajority = (expectedKind: Annotation["kind"]): DisplayedPart[] =>
    [...Map.groupBy(ratings, ({ resultId }) => resultId).values()]
      .filter(
        (resultRatings) => 2 * resultRatings.filter(({ kind }) => kind === expectedKind).length > resultRatings.length,
      )
      .flatMap(([rating]) => findRatedPart(rating as Annotation) ?? []);
  const liked = findPartsByMajority("helpful").at(-1);
  if (!liked) return undefined;
  const { result, part, firstDraft, finalDraft } = liked;
  const disliked = findPartsByMajority("unhelpful").find(
    (other) => other.result.revision.hash === result.revision.hash,
  )?.finalDraft;
  const rejected = disliked ?? (firstDraft.call.attempt < finalDraft.call.attempt ? firstDraft : undefined);
  // A question set's draft may contain probes that validation or the policy filter removed, so the stored set is used.
  const set = result.analysis.questions.find(({ id }) => id === part.id);
  const preferred = set
    ? { sources: set.sources, main: set.main, probes: set.probes }
    : finalDraft.values[finalDraft.key];
  return rejected && buildPreference(masked, rejected, preferred);
}
