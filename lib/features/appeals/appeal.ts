// The public appeal format, documented in docs/privacy.md. It contains no data about other applicants.
import type { NumberedApplication, Result } from "#engines/result/result";
import type { Card } from "#lib/core/applicants/scorecard";
import type { Weights } from "#lib/core/rounds/weights";
import type { VisibleCase } from "#lib/features/screening/get-case";
import type { PartNames } from "#lib/features/talent/versions";
import type {
  AnnotationKind,
  Choice,
  DecisionChoice,
  FlagVerdict,
  IdentityField,
  RoundState,
} from "#lib/platform/db/generated/enums";
import type { IndexedCall } from "./load-call-index.ts";

export interface AppealFlag {
  kind: string;
  answer: number;
  sentences: number[];
  verdict: FlagVerdict | null;
}

export interface AppealRevision {
  version: number;
  at: Date;
  application: NumberedApplication;
  /** `archivedAt` is set if an import deleted or reopened the flag. */
  flags: (AppealFlag & { judge: string | null; archivedAt: Date | null })[];
}

export interface AppealScreening extends Pick<VisibleCase, "contradictions" | "brief" | "challenge"> {
  findings: (VisibleCase["findings"][number] & { quotes: string[] })[];
}

export interface AppealReading {
  version: number;
  madeAt: Date;
  /** True for the latest result, and for each one that a user opened. */
  shown: boolean;
  /** The first time that a user opened it in the web app. */
  firstOpenedAt: Date | null;
  revisionVersion: number;
  /** The names in the talent model that the run used. */
  names: PartNames;
  result: Result;
  screening?: AppealScreening;
}

export interface AppealCorrection {
  kind: AnnotationKind;
  target: string;
  sentence: number | null;
  text: string | null;
  author: string;
  at: Date;
}

/** A scorecard as it was submitted, with the form and the competency names of that time. */
export interface AppealSubmission extends Card {
  id: string;
  round: string;
  reader: string;
  /** Greater than 1 for an amendment. */
  version: number;
  at: Date;
  revisionVersion: number;
  readingVersion: number | null;
  form: { version: number; weights: Weights; briefing: string };
  competencyNames: Record<string, string>;
  weightedRating: number | null;
}

/** What stood at a decision. No later operation changes it. */
export interface AppealBasis {
  /** True if an upgrade inferred it from timestamps. `flags` is then unknown, and empty. */
  isReconstructed: boolean;
  /** The applicant's name. Null if `isReconstructed`. */
  name: string | null;
  role: string;
  company: string;
  optedOut: boolean;
  revisionVersion: number;
  readingVersion: number | null;
  wasReadingOpened: boolean;
  names: PartNames;
  corrections: AppealCorrection[];
  flags: AppealFlag[];
  score: number | null;
  ratingsWithheld: boolean;
  /** `isOutdated` is true if the application was replaced between the submission and the decision. */
  ratings: (AppealSubmission & { isOutdated: boolean })[];
  /** Ratings that stood, but were overwritten by an amendment before submissions were stored. */
  lostRatings: { reader: string; at: Date }[];
}

export interface AppealDecision {
  round: string;
  /** The round's name at the time. */
  roundName: string;
  choice: Choice;
  /** The exact choice, which may also be `waitlist`, `withdrawn` or `noShow`. */
  status: DecisionChoice;
  reason: string;
  override: boolean;
  author: string;
  at: Date;
  basis: AppealBasis;
  /** The indexes in `decisions` of the later rounds' decisions that this one suspended, or put back into effect. */
  suspendedIndexes: number[];
  restoredIndexes: number[];
}

export type RevisionChange = "answers" | "cv" | "role";

export type AppealEvent = { at: Date } & (
  | { type: "revision"; revisionVersion: number; role: string; changes: RevisionChange[] }
  | { type: "identity"; field: IdentityField; previousValue: string; newValue: string }
  | { type: "reading" | "readingOpened"; readingVersion: number; revisionVersion: number }
  | { type: "correction" | "retraction"; correction: AppealCorrection; revisionVersion: number }
  | { type: "flagVerdict"; author: string; verdict: FlagVerdict | null; flag?: Pick<AppealFlag, "kind" | "answer"> }
  | { type: "submission"; submission: AppealSubmission }
  | { type: "lostSubmission"; round: string; reader: string }
  | { type: "conflict"; round: string; reader: string; reason: string }
  | { type: "score"; round: string; author: string; score: number | null }
  | { type: "optOut"; author: string; optedOut: boolean }
  | { type: "signOff"; author: string; choice: Choice; reason: string; readingVersion: number }
  | { type: "decision"; decisionIndex: number }
  | { type: "roundState"; round: string; state: RoundState; author: string; approver: string | null; reason: string }
);

export interface Appeal {
  schemaVersion: 1;
  madeAt: Date;
  cycle: string;
  name: string;
  optedOut: boolean;
  application: NumberedApplication;
  flags: AppealFlag[];
  /** Localised descriptions of how this applicant's findings were generated and verified. */
  method: string[];
  names: PartNames;
  /** The current name of each round, by key. */
  roundNames: Record<string, string>;
  /** Oldest first, like every list below. */
  revisions: AppealRevision[];
  readings: AppealReading[];
  /** Present only if the applicant was screened. Its citations refer to `application`. */
  screening?: VisibleCase & { readingVersion: number };
  /** The unretracted corrections of every revision: each author's latest for each target. */
  annotations: (AppealCorrection & { revisionVersion: number })[];
  /** True if other readers' ratings are omitted because the actor has an unsubmitted scorecard. */
  ratingsWithheld: boolean;
  /** Each reader's current rating. `at` is the time of their first submission, and `amendedAt` of their latest. */
  ratings: (Card & {
    round: string;
    reader: string;
    amended: boolean;
    at: Date;
    amendedAt: Date | null;
    isOutdated: boolean;
  })[];
  /** The last decision in each round is the effective one. */
  decisions: AppealDecision[];
  /** The keys of the rounds whose decisions are not in effect, because an earlier round no longer advances the applicant. */
  suspendedRounds: string[];
  /** What stands now. Present only if there is no decision. */
  current?: AppealBasis;
  history: AppealEvent[];
  calls: (Pick<IndexedCall, "stage" | "attempt" | "model" | "promptVersion" | "outcome"> & {
    at: Date;
    readingVersion: number | null;
  })[];
}
