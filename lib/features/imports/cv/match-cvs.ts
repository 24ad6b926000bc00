import { createIdMatcher } from "#lib/core/applicants/match-id";
import type { Candidate, TombstoneMatch } from "#lib/core/tombstones/tombstones";
import { type ErrorCode, type ErrorValues, UserError } from "#lib/platform/errors/user-error";
import { type Cv, generateId } from "./cv.ts";
import { isTitledCv, listIdCandidates } from "./file-names.ts";
import type { RejectedFile } from "./request.ts";

export interface StoredApplicant {
  /** The id in the employer's table. */
  id: string;
  name: string;
  hasGeneratedId: boolean;
}

export interface CvMatch {
  cv: Cv;
  /** The index of `cv` in its batch. */
  index: number;
  /** Absent for a new applicant. */
  applicant?: StoredApplicant;
}

export interface MatchOptions {
  applicants: StoredApplicant[];
  findTombstone(candidate: Candidate): TombstoneMatch | undefined;
  /** If true, an unmatched file creates an applicant. */
  canAdd: boolean;
  allowErased: boolean;
  /** The applicant id that the admin entered for a single file. */
  code?: string;
}

/** Returns at most one match per applicant, and the rejection reason for every other file. */
export function matchCvs(cvs: Cv[], options: MatchOptions): { matches: CvMatch[]; refused: RejectedFile[] } {
  const { applicants, findTombstone, canAdd, allowErased, code } = options;
  const findApplicant = createIdMatcher(
    applicants,
    cvs.flatMap(({ path }) => path.id ?? []),
  );
  const selectedApplicant = code === undefined ? undefined : findApplicant(code);
  if (code !== undefined && !selectedApplicant) throw new UserError("cvUnknownId", { id: code });

  /**
   * Throws `cvAmbiguous` if several ids match `source`. An exact id takes precedence over one that differs in leading
   * zeros.
   */
  function matchSource(source: string): StoredApplicant | undefined {
    const candidates = listIdCandidates(source).flatMap((id) => {
      const applicant = findApplicant(id);
      const isExact = applicant?.id === id;
      return applicant && (isExact || !findTombstone({ id })?.isExact) ? { applicant, isExact } : [];
    });
    const exact = candidates.filter(({ isExact }) => isExact);
    const matching = (exact.length ? exact : candidates).map(({ applicant }) => applicant);
    if (matching.length > 1 && matching[0]?.id !== source)
      throw new UserError("cvAmbiguous", { ids: matching.map(({ id }) => id).join(", ") });
    return matching[0];
  }

  function matchCv(cv: Cv, index: number): CvMatch {
    const { id, idSources } = cv.path;
    // If the file has a new applicant's id, its parent directories are not matched.
    const sources = canAdd && id ? idSources.filter((source) => source.startsWith(id)) : idSources;
    const applicant = selectedApplicant ?? sources.values().map(matchSource).find(Boolean);
    if (applicant && !(canAdd && applicant.hasGeneratedId)) {
      // "12-1_kim.pdf" may be applicant 12's, or a new applicant's.
      if (canAdd && id?.startsWith(applicant.id) && id !== applicant.id)
        throw new UserError("cvAmbiguous", { ids: `${applicant.id}, ${id}` });
      return { cv, index, applicant };
    }
    // An applicant re-imported under a generated id still has a tombstone.
    if (canAdd && findApplicant(generateId(cv))) return { cv, index };
    const tombstone = [
      { id: id ?? generateId(cv), hasGeneratedId: id === undefined, cv: cv.text },
      ...(canAdd ? [] : idSources.flatMap(listIdCandidates).map((candidate) => ({ id: candidate }))),
    ]
      .map(findTombstone)
      .find(Boolean);
    if (tombstone && !(canAdd && allowErased)) throw new UserError("cvErased");
    if (!canAdd) throw new UserError("cvUnmatched");
    return { cv, index };
  }

  const refused: RejectedFile[] = [];
  const rejectFile = ({ file }: Cv, errorCode: ErrorCode, values: ErrorValues): [] => {
    refused.push({ file, problem: { code: errorCode, values } });
    return [];
  };
  const matched = cvs.flatMap((cv, index) => {
    try {
      return matchCv(cv, index);
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      return rejectFile(cv, error.code, error.values);
    }
  });
  const groups = Map.groupBy(
    matched,
    ({ cv, applicant }) => applicant?.id ?? cv.path.id ?? cv.path.directory ?? generateId(cv),
  );
  const matches = [...groups].flatMap(([id, group]) => {
    if (group.every(({ cv }) => cv.text === group[0]?.cv.text)) return group.slice(0, 1);
    // An applicant's directory may also contain a cover letter or certificates.
    const [chosen, ...others] = group.filter(({ cv }) => isTitledCv(cv.file));
    if (
      chosen?.cv.path.directory &&
      !others.length &&
      group.every(({ cv }) => cv.path.directory === chosen.cv.path.directory)
    )
      return group.flatMap((match) =>
        match === chosen ? match : rejectFile(match.cv, "cvOtherFile", { file: chosen.cv.file }),
      );
    return group.flatMap(({ cv }) => rejectFile(cv, "cvSeveral", { id, count: group.length }));
  });
  return { matches, refused };
}
