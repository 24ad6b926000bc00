import { createEssayView, type Essay } from "#engines/essay/essay";
import type { KnownValue } from "#engines/essay/known-value";
import { type Application, createRevision, type MaskedRevision } from "#engines/essay/revision";
import { findDetections, selectValuesToStore } from "#engines/masking/find-detections";
import { attachMasks } from "#engines/masking/masker";
import { createAlignmentChecker } from "./alignment/find-misaligned.ts";
import { findFlags } from "./flags/find-flags.ts";
import type { Flag } from "./flags/flag.ts";
import { flagOmissions } from "./flags/omissions.ts";
import { findSharedPassages, type SharedPassage } from "./flags/shared-passages.ts";

export interface CycleRules {
  /** Masks blind-hiring disclosures too. */
  blind: boolean;
  /** The employer's names. If empty, the `other-company` flag is never raised. */
  companies: string[];
}

export interface PreprocessedApplication {
  revision: MaskedRevision;
  flags: Flag[];
  /** The known values to store with the applicant. */
  knownValues: KnownValue[];
}

/** Findings about an applicant that need the other applicants in the cycle. */
export interface CrossApplicantFindings {
  misaligned: number[];
  shared: (SharedPassage & { otherId?: string })[];
}

/** Compares `applications` with each other once, and returns a function that preprocesses one by index. */
export function createPreprocessor(
  applications: Application[],
  rules: CycleRules,
): (index: number) => PreprocessedApplication {
  const { getMisalignedAnswers, getSharedPassages } = compareApplicants(applications);
  return (index) =>
    preprocessApplication(
      applications[index] as Application,
      { misaligned: getMisalignedAnswers(index), shared: getSharedPassages(index) },
      rules,
    );
}

export function compareApplicants(applications: Application[]): {
  getMisalignedAnswers(index: number): CrossApplicantFindings["misaligned"];
  getSharedPassages(index: number): CrossApplicantFindings["shared"];
} {
  const shared = findSharedPassages(applications);
  return {
    getMisalignedAnswers: createAlignmentChecker(applications),
    getSharedPassages: (index) =>
      (shared[index] ?? []).map((passage) => ({ ...passage, otherId: applications[passage.other]?.id })),
  };
}

export function preprocessApplication(
  application: Application,
  { misaligned, shared }: CrossApplicantFindings,
  { blind, companies }: CycleRules,
): PreprocessedApplication {
  const revision = createRevision(application);
  const detections = findDetections(revision.answers, application);
  const essay = createEssayView(revision, "stored");
  const companyNames = application.company ? [application.company, ...companies] : companies;
  const misalignedFlags = misaligned.map((answer): Flag => ({ kind: "misaligned", answer, sentences: [] }));
  const own = findFlags(essay, { companies: companyNames, detections });
  return {
    revision: attachMasks(revision, detections, blind),
    flags: [...misalignedFlags, ...own, ...flagOmissions(revision), ...flagSharedPassages(shared, essay)],
    knownValues: selectValuesToStore(revision.answers, application.knownValues),
  };
}

export const flagSharedPassages = (shared: CrossApplicantFindings["shared"], essay: Essay<"stored">): Flag[] =>
  Array.from(
    Map.groupBy(shared, ({ answer }) => answer),
    ([answer, passages]): Flag => ({
      kind: "shared-passage",
      answer,
      sentences: (essay.answers[answer]?.sentences ?? [])
        .filter(({ start, end }) => passages.some(({ span }) => span[0] < end && start < span[1]))
        .map((sentence) => sentence.index),
      detail: passages[0]?.otherId,
    }),
  );

/** An applicant with this flag is not analysed until an admin confirms the alignment. */
export const hasMisalignedFlag = (flags: Flag[]): boolean => flags.some(({ kind }) => kind === "misaligned");
