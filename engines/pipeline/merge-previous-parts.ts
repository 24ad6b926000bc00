// Results are append-only and readers see only the latest, so a failed re-run must include the previous usable parts.
import { findProhibitedTopic } from "#engines/policy/rules";
import type { Part, QuestionSet, Screening } from "#engines/result/analysis";
import { hasFailed } from "#engines/result/part";
import { listScreeningParts, type PartSource, type ReadingField } from "#engines/result/stages";
import { getProhibitedCategories, type TalentModel } from "#engines/talent/talent-model";

/**
 * Replaces each failed part of `current` with the usable part of `previous` that has its id, marked `rerunFailed`.
 * Both must describe the same revision under the same masks. A question set must pass the policy rules of `talent`.
 */
export function mergePreviousParts<Source extends PartSource>(
  current: Source,
  previous: Source,
  talent: TalentModel,
): Source {
  const isAllowed = ({ main, probes, followups }: QuestionSet): boolean =>
    ![main, ...probes, ...followups].some((question) => findProhibitedTopic(question, getProhibitedCategories(talent)));
  // The type makes a new reading stage fail to compile until it is listed here.
  const readingFields: Pick<PartSource, ReadingField> = {
    keywords: current.keywords.map((part) => selectPart(part, previous.keywords)),
    summary: {
      overall: selectPart(current.summary.overall, [previous.summary.overall]),
      answers: current.summary.answers.map((part) => selectPart(part, previous.summary.answers)),
    },
    evidence: current.evidence.map((part) => selectPart(part, previous.evidence)),
    questions: current.questions.map((set) => selectPart(set, previous.questions.filter(isAllowed))),
  };
  const screening = current.screening && selectScreening(current.screening, previous.screening);
  return { ...current, ...readingFields, ...(screening && { screening }) };
}

function selectPart<T extends Part | null>(part: T, previousParts: T[]): T {
  if (!part || !hasFailed(part)) return part;
  const previousPart = previousParts.find((other) => other?.id === part.id && other.status === "ok");
  return previousPart ? { ...previousPart, rerunFailed: true } : part;
}

/** Screening parts depend on each other, so all or none of `previous` is retained, and only for the same rubric. */
function selectScreening(current: Screening, previous: Screening | undefined): Screening {
  const failedIds = listScreeningParts(current)
    .filter(hasFailed)
    .map(({ id }) => id);
  if (!failedIds.length || previous?.rubricId !== current.rubricId) return current;
  const previousParts = listScreeningParts(previous);
  if (previousParts.some(({ status }) => status === "failed")) return current;
  // If `previous` has no part with a failed id, its brief takes the mark, so that the failure is still retried.
  const markedIds = previousParts.some(({ id }) => failedIds.includes(id)) ? failedIds : [previous.brief.id];
  const markPart = <T extends Part | null>(part: T): T =>
    part && markedIds.includes(part.id) ? { ...part, rerunFailed: true } : part;
  return {
    ...previous,
    criteria: previous.criteria.map(markPart),
    contradictions: markPart(previous.contradictions),
    brief: markPart(previous.brief),
    challenge: markPart(previous.challenge),
    suggestion: markPart(previous.suggestion),
  };
}
