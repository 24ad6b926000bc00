import { createEssayView, type Essay, type View } from "#engines/essay/essay";
import { revisionSchema } from "#engines/essay/revision";
import { getBlindId } from "#engines/masking/blind-id";
import { createTextMasker, hasSameMasks, maskRevision, masksSchema, type TextMasker } from "#engines/masking/masker";
import { type Analysis, analysisSchema } from "#engines/result/analysis";
import { maskAnalysis } from "#engines/result/mask-analysis";
import type { Applicant, Result } from "#lib/platform/db/generated/client";
import { parseIdentity } from "./applicant-masks.ts";

/** The applicant data that differs between the stored view and the masked view. */
export interface ApplicantView {
  /** The employer's id, unless it would identify the applicant in the masked view. */
  code: string;
  /** Empty in the masked view. */
  name: string;
  essay: Essay<View>;
  /** Masks user-written text about the applicant. The identity function in the stored view. */
  maskText: TextMasker;
  readAnalysis(result: Pick<Result, "analysis" | "masks">): Analysis;
}

export const getViewCode = (
  { externalId, name, position }: Pick<Applicant, "externalId" | "name" | "position">,
  view: View,
): string => (view === "stored" ? externalId : getBlindId(externalId, name, position));

export function createApplicantView(
  row: Applicant,
  storedRevision: unknown,
  view: View,
  blind: boolean,
): ApplicantView {
  const [revision, code] = [revisionSchema.parse(storedRevision), getViewCode(row, view)];
  if (view === "stored") {
    const readAnalysis: ApplicantView["readAnalysis"] = ({ analysis }) => analysisSchema.parse(analysis);
    return { code, name: row.name, essay: createEssayView(revision, view), maskText: (text) => text, readAnalysis };
  }
  const identity = parseIdentity(row);
  const masked = maskRevision(revision, identity, blind);
  const [essay, maskText] = [createEssayView(masked, view), createTextMasker(revision, identity)];
  return {
    code,
    name: "",
    essay,
    maskText,
    readAnalysis(result) {
      const analysis = analysisSchema.parse(result.analysis);
      return hasSameMasks(masked, masksSchema.parse(result.masks)) ? analysis : maskAnalysis(analysis, essay, maskText);
    },
  };
}
