import type { Application } from "#engines/essay/revision";
import type { Flag } from "#engines/preprocess/flags/flag";
import {
  type CrossApplicantFindings,
  type CycleRules,
  hasMisalignedFlag,
  preprocessApplication,
} from "#engines/preprocess/preprocess-application";
import { buildSearchText } from "#lib/core/search/search";

/** An applicant to write. A `version` above 1 replaces a stored applicant. */
export interface BatchEntry {
  application: Application;
  compared: CrossApplicantFindings;
  applicantId: string;
  position: number;
  version: number;
  roleId: string;
}

export interface PreprocessedBatch {
  /** A UTF-8 JSON array, passed to Postgres as one parameter. */
  rows: Uint8Array<ArrayBuffer>;
  flags: (Flag & { applicantId: string })[];
  /** The applicant ids of the entries with a `version` above 1. */
  replacedIds: string[];
}

export type BatchPreprocessor = (
  entries: BatchEntry[],
  rules: CycleRules,
) => PreprocessedBatch | Promise<PreprocessedBatch>;

export function preprocessBatch(entries: BatchEntry[], rules: CycleRules): PreprocessedBatch {
  const flags: PreprocessedBatch["flags"] = [];
  const replacedIds: PreprocessedBatch["replacedIds"] = [];
  const rows = entries.map(({ application, compared, applicantId, roleId, position, version }) => {
    const preprocessed = preprocessApplication(application, compared, rules);
    flags.push(...preprocessed.flags.map((flag) => ({ applicantId, ...flag })));
    if (version > 1) replacedIds.push(applicantId);
    return {
      applicantId,
      name: application.name,
      knownValues: preprocessed.knownValues,
      roleId,
      alignmentBlocked: hasMisalignedFlag(preprocessed.flags),
      ...preprocessed.revision,
      externalId: application.id,
      hasGeneratedId: application.hasGeneratedId ?? false,
      position,
      version,
      text: buildSearchText({ ...application, answers: preprocessed.revision.answers }),
    };
  });
  return { rows: new TextEncoder().encode(JSON.stringify(rows)), flags, replacedIds };
}
