import { z } from "zod";
import type { KnownValue } from "#engines/essay/known-value";
import { applyMasks } from "#engines/essay/mask";
import { type Application, createRevision, type MaskedRevision, type Revision } from "../essay/revision.ts";
import { type Detection, type DetectionKind, mergeSpans } from "./detection.ts";
import { findDetections, type Identity } from "./find-detections.ts";
import { findLiteral } from "./find-known-value.ts";
import { foldText } from "./fold-text.ts";
import { findNameInNote, findPartlyMaskedHandles } from "./names/name-in-note.ts";
import { listQuotableParts } from "./note-terms.ts";

/** Increment this with any change that masks more. Text that was stored masked, such as a precedent, is then masked again. */
export const MASKER_VERSION = 2;

export const masksSchema = z.array(z.array(z.tuple([z.int(), z.int()])));

const BLIND_ONLY_KINDS: DetectionKind[] = ["age", "school", "region", "family"];

/** Masks are computed from the text whenever it is read, so a better masker applies to every stored applicant at once. */
export const maskRevision = (revision: Revision, identity: Identity, blind: boolean): MaskedRevision =>
  attachMasks(revision, findDetections(revision.answers, identity), blind);

export function attachMasks(revision: Revision, detections: Detection[][], blind: boolean): MaskedRevision {
  const masks = detections.map((found) =>
    mergeSpans(found.filter(({ kind }) => blind || !BLIND_ONLY_KINDS.includes(kind)).map(({ span }) => span)),
  );
  return { ...revision, masks };
}

export const createMaskedRevision = (application: Omit<Application, "id">, blind = true): MaskedRevision =>
  maskRevision(createRevision(application), application, blind);

/** Whether two sets of masks hide the same characters. */
export const hasSameMasks = ({ answers, masks }: MaskedRevision, other: MaskedRevision["masks"]): boolean =>
  answers.every(({ text }, index) => applyMasks(text, masks[index] ?? []) === applyMasks(text, other[index] ?? []));

export type TextMasker = (text: string) => string;

const MAX_TERMS = 200;

/**
 * Returns a function that masks text about the applicant: what a colleague typed, or a model wrote under earlier masks.
 * Its author may have read the stored text, so whatever is masked there is masked here too.
 */
export function createTextMasker({ answers }: Pick<Revision, "answers">, identity: Identity): TextMasker {
  let context: { identity: Identity; terms: string[] } | undefined;
  return (text) => {
    if (!text) return text;
    context ??= collectMaskedTerms(answers, identity);
    const [detections = []] = findDetections([{ kind: "essay", text }], context.identity);
    const folded = foldText(text);
    const lowerCase = folded.toLowerCase();
    const repeated = context.terms
      .filter((term) => lowerCase.includes(term))
      .flatMap((term) => findLiteral(folded, term));
    const masks = [
      ...detections.map(({ span }) => span),
      ...repeated,
      ...findNameInNote(folded, foldText(identity.name)),
    ];
    return applyMasks(text, [...masks, ...findPartlyMaskedHandles(folded, masks)]);
  };
}

function collectMaskedTerms(answers: Revision["answers"], identity: Identity): { identity: Identity; terms: string[] } {
  const knownValues = new Map<string, KnownValue>();
  const terms = new Set<string>();
  for (const [index, detections] of findDetections(answers, identity).entries())
    for (const { kind, span } of detections.slice(0, MAX_TERMS)) {
      const value = foldText(answers[index]?.text.slice(...span) ?? "");
      // A name or a school is matched by its own rules, which distinguish "May" from "May 2020".
      if (kind === "name" || kind === "school") {
        if (kind === "school" || isWholeName(value)) knownValues.set(value, { kind, value });
      } else terms.add(value.toLowerCase());
      for (const part of listQuotableParts(value, kind)) terms.add(part.toLowerCase());
    }
  return {
    identity: { name: identity.name, knownValues: [...(identity.knownValues ?? []), ...knownValues.values()] },
    terms: [...terms].filter((term) => term.length > 1 && !/^(?:\d{1,4}|[a-z]{2,3}|없음|해당 ?없음|none)$/.test(term)),
  };
}

/** A Korean given name alone would be split as a surname and one syllable. */
const isWholeName = (name: string): boolean => !/^[가-힣]{1,2}$/.test(name);
