import { toDocumentedChoice } from "#lib/core/rounds/choices";
import { type DecisionBasis, decisionBasisSchema } from "#lib/core/rounds/decision-basis";
import { deriveEntries } from "#lib/core/rounds/derive-entries";
import { filterAnnotationsInEffect } from "#lib/features/review/annotations-in-effect";
import { db } from "#lib/platform/db/client";
import type { AppealBasis, AppealDecision, AppealSubmission } from "./appeal.ts";
import { toCorrection } from "./build-corrections.ts";
import type { AppealRows } from "./load-appeal-rows.ts";
import { findFirstOpenedAt, getPartNamesAsOf, getReadingVersion, getRevisionVersion, getRound } from "./row-lookups.ts";

/** Resolves the ids in `basis`, as of time `at`. It reads only immutable values, so the result never changes. */
function resolveBasis(
  rows: AppealRows,
  submissions: AppealSubmission[],
  basis: DecisionBasis,
  { at, roundIds }: { at: Date; roundIds: string[] },
): AppealBasis {
  const { isReconstructed, role, company, optedOut, resultId, score } = basis;
  const openedAt = resultId === null ? undefined : findFirstOpenedAt(rows, resultId);
  const lostRatings = rows.assignments.flatMap(({ roundId, reviewer, submissions: [first] }) =>
    roundIds.includes(roundId) && first?.firstSubmittedAt && first.firstSubmittedAt <= at && first.createdAt > at
      ? { reader: reviewer.name, at: first.firstSubmittedAt }
      : [],
  );
  return {
    isReconstructed,
    name: basis.name ?? null,
    role,
    company,
    optedOut,
    revisionVersion: getRevisionVersion(rows, basis.revisionId),
    readingVersion: resultId === null ? null : getReadingVersion(rows, resultId),
    wasReadingOpened: openedAt !== undefined && openedAt <= at,
    names: getPartNamesAsOf(rows, basis.talentModelId),
    corrections: filterAnnotationsInEffect(rows.annotations.filter(({ id }) => basis.annotationIds.includes(id))).map(
      toCorrection,
    ),
    flags: basis.flags.map(({ kind, answer, sentences, verdict }) => ({ kind, answer, sentences, verdict })),
    score,
    ratingsWithheld: roundIds.some((id) => rows.withheldRoundIds.has(id)),
    ratings: submissions
      .filter(({ id }) => basis.submissionIds.includes(id))
      .map((submission) => ({ ...submission, isOutdated: basis.outdatedSubmissionIds.includes(submission.id) })),
    lostRatings,
  };
}

/** Returns the indexes of the decisions that were in effect after the first `decisionCount` decisions. */
function listEffectiveIndexes({ rounds, decisions }: AppealRows, decisionCount: number): number[] {
  const recorded = decisions.slice(0, decisionCount);
  const latestIndexes = rounds.map(({ id }) => recorded.findLastIndex(({ roundId }) => roundId === id));
  const entries = deriveEntries(
    latestIndexes.map((index) => ({ choice: recorded[index]?.choice ?? null, assignments: [] })),
  );
  return latestIndexes.filter((index, roundIndex) => index >= 0 && entries[roundIndex]?.isActive);
}

export function buildDecisions(rows: AppealRows, submissions: AppealSubmission[]): AppealDecision[] {
  return rows.decisions.map(({ roundId, choice, reason, override, author, createdAt: at, ...row }, index) => {
    const [round, basis] = [getRound(rows, roundId), decisionBasisSchema.parse(row.basis)];
    const listOtherIndexes = (decisionCount: number): number[] =>
      listEffectiveIndexes(rows, decisionCount).filter((other) => rows.decisions[other]?.roundId !== roundId);
    const [indexesBefore, indexesAfter] = [listOtherIndexes(index), listOtherIndexes(index + 1)];
    return {
      round: round.key,
      roundName: (basis.roundName ?? round.name)[rows.locale],
      choice: toDocumentedChoice(choice),
      status: choice,
      reason,
      override,
      author: author.name,
      at,
      basis: resolveBasis(rows, submissions, basis, { at, roundIds: [roundId] }),
      suspendedIndexes: indexesBefore.filter((other) => !indexesAfter.includes(other)),
      restoredIndexes: indexesAfter.filter((other) => !indexesBefore.includes(other)),
    };
  });
}

/** Returns what stands now for an applicant with no decision, who is therefore in the first round. */
export async function buildCurrentBasis(
  rows: AppealRows,
  submissions: AppealSubmission[],
  { revisionId, resultId }: Pick<DecisionBasis, "revisionId" | "resultId">,
): Promise<AppealBasis> {
  const { name, optedOut, roleId } = rows.applicant;
  const role = await db.role.findUniqueOrThrow({ where: { id: roleId }, include: { company: true } });
  const listSubmissionIds = (assignments: AppealRows["assignments"]): string[] =>
    assignments.flatMap(({ submissionId }) => submissionId ?? []);
  const basis: DecisionBasis = {
    revisionId,
    resultId: optedOut ? null : resultId,
    talentModelId: rows.talentVersions[0].id,
    submissionIds: listSubmissionIds(rows.assignments),
    outdatedSubmissionIds: listSubmissionIds(rows.assignments.filter(({ outdatedBy }) => outdatedBy)),
    annotationIds: rows.annotations.flatMap((row) =>
      row.revisionId === revisionId && !row.retractedAt && !optedOut ? row.id : [],
    ),
    flags: rows.flags,
    score: rows.scores.at(-1)?.score ?? null,
    name,
    optedOut,
    role: role.title,
    company: role.company.name,
    isReconstructed: false,
  };
  return resolveBasis(rows, submissions, basis, { at: new Date(), roundIds: rows.rounds.map(({ id }) => id) });
}
