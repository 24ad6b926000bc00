// A run without a model only extracts, and an extract must not replace a model-written part that still applies.
import type { Analysis, Part, Screening } from "#engines/result/analysis";
import { isModelWritten, listParts } from "#engines/result/part";
import { pickReadingFields } from "#engines/result/stages";
import { findEscalations } from "#engines/stages/screening/find-escalations";
import type { Criterion } from "#engines/stages/screening/rubric";

export const hasModelReading = (analysis: Analysis): boolean =>
  listParts({ ...analysis, screening: undefined }).some(isModelWritten);

/**
 * Merges `extracted`, the output of a run without a model, with `previous`. If `previous` has a model-written reading
 * part, all its reading parts are retained, so that they follow one talent model. `criteria` is the current rubric's.
 */
export function mergeModelParts(extracted: Analysis, previous: Analysis, criteria: Criterion[] = []): Analysis {
  const screening =
    extracted.screening && previous.screening && mergeScreening(extracted.screening, previous.screening, criteria);
  return {
    ...extracted,
    ...(hasModelReading(previous) && pickReadingFields(previous)),
    ...(screening && { screening }),
  };
}

/** A verdict depends only on its criterion's text, and contradictions on no criterion. The rest needs the same rubric. */
function mergeScreening(extracted: Screening, previous: Screening, criteria: Criterion[]): Screening {
  const selectPart = <T extends Part | null>(part: T, previousPart: T | undefined): T =>
    previousPart && isModelWritten(previousPart) ? previousPart : part;
  const sameRubricScreening = previous.rubricId === extracted.rubricId ? previous : undefined;
  const merged = {
    ...extracted,
    criteria: extracted.criteria.map((part) =>
      selectPart(
        part,
        previous.criteria.find(({ id }) => id === part.id),
      ),
    ),
    contradictions: selectPart(extracted.contradictions, previous.contradictions),
    brief: selectPart(extracted.brief, sameRubricScreening?.brief),
    challenge: selectPart(extracted.challenge, sameRubricScreening?.challenge),
    suggestion: selectPart(extracted.suggestion, sameRubricScreening?.suggestion),
  };
  return { ...merged, escalations: findEscalations(criteria, merged) };
}
