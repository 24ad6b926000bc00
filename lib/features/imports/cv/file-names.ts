import { TITLE_WORDS } from "#engines/masking/cv-name/cv-name-words";
import { isSameName } from "#engines/masking/cv-name/name-match";
import { parseName } from "#engines/masking/cv-name/parse-name";
import { LIMITS } from "#lib/core/intake/limits";

/** The applicant's identity, as parsed from a file path. */
export interface PathIdentity {
  /** The file's stem and its applicant's directory names. The first that starts with a stored id is the match. */
  idSources: string[];
  /** The id for a new applicant. Absent if the path contains none. */
  id?: string;
  /** A person's name in the path, or empty. */
  name: string;
  /** The directory that contains only this applicant's files. */
  directory?: string;
}

const SEPARATOR = /[\s_.,([-]/g;
const LEADING_ID =
  /^(?:(?:[A-Z]{1,6}|[a-z]{1,3}|[가-힣]{1,4}|[Aa]pplicant|[Cc]andidate)[_-]?){0,2}\d[A-Za-z\d]*(?:[_.-][A-Za-z]{0,3}\d[A-Za-z\d]*)*(?=$|[\s_.,([-])/;
/** Default file names from scanners, editors and browsers, and version prefixes. */
const DEFAULT_NAME = /^(?:scan|img|dsc|doc|file|new|pdf|ver|rev|v|문서|스캔|파일|첨부|사진|붙임|양식)(?![a-z])/i;
const CALENDAR_VALUE = /^(?:20[1-3]\d|(?:20)?[1-3]\d(?:0[1-9]|1[0-2])(?:0[1-9]|[12]\d|3[01]))$/;
const PUNCTUATED_DATE = /^(?:20)?[1-3]\d[_.-](?:0?[1-9]|1[0-2])[_.-](?:0?[1-9]|[12]\d|3[01])(?!\d)/;
const CV_WORD = /이력서|입사 ?지원서|(?<![a-z])(?:cv|r[eé]sum[eé]|curriculum)(?![a-z])/i;
/** A directory with more files is not one applicant's. */
const MAX_APPLICANT_FILES = 10;

const getStem = (file: string): string => file.slice(file.lastIndexOf("/") + 1).replace(/\.[a-z]{2,5}$/i, "");

export const isTitledCv = (file: string): boolean => CV_WORD.test(getStem(file));

/** Returns `source` and each prefix of it that ends before a separator. */
export const listIdCandidates = (source: string): string[] => [
  source,
  ...Array.from(source.slice(0, LIMITS.idCharacters + 1).matchAll(SEPARATOR), ({ index }) => source.slice(0, index)),
];

function parseId(source: string): string | undefined {
  const id = LEADING_ID.exec(source.slice(0, LIMITS.idCharacters + 2))?.[0];
  if (!id || id.length > LIMITS.idCharacters) return undefined;
  const isWord = id.search(TITLE_WORDS) >= 0 || DEFAULT_NAME.test(id) || /^\D{3,}20[1-3]\d$/.test(id);
  return isWord || PUNCTUATED_DATE.test(id) || parseName(id)?.isDoubtful === false ? undefined : id;
}

function parsePersonName(source: string): string {
  const rest = source.slice(parseId(source)?.length ?? 0).replace(/(?<=\p{Ll})(?=\p{Lu}\p{Ll})|(?<=\D)(?=\d)/gu, " ");
  const names = [rest, rest.replaceAll("_", " "), rest.replace(/[_.-]/g, " ")].map((text) => parseName(text));
  return names.find((parsed) => parsed?.isDoubtful === false)?.name ?? "";
}

/** Returns the paths of up to four ancestor directories of `file`, innermost first. */
function listDirectories(file: string): string[] {
  const segments = file.split("/").slice(0, -1);
  return segments.map((_, index) => segments.slice(0, segments.length - index).join("/")).slice(0, 4);
}

const getBaseName = (directory: string): string => directory.slice(directory.lastIndexOf("/") + 1);

/** `1_resume` in an applicant's directory is the first attachment, not applicant 1's file. */
const isOrdinal = (stem: string): boolean => /^0?\d(?![\dA-Za-z])/.test(stem) && !parsePersonName(stem);

function isApplicantDirectory(directory: string, files: string[]): boolean {
  if (files.length > MAX_APPLICANT_FILES) return false;
  const children = files.map((file) => getStem(file.slice(directory.length + 1).split("/", 1)[0] ?? ""));
  const [name = "", ...names] = children.map(parsePersonName).filter(Boolean);
  const ids = new Set(children.filter((child) => !isOrdinal(child)).flatMap((child) => parseId(child) ?? []));
  return ids.size <= 1 && names.every((other) => isSameName(name, other));
}

/** Returns a parser for the paths in `files`. It needs them all to tell which directories belong to one applicant. */
export function createPathReader(files: string[]): (file: string) => PathIdentity {
  const entries = files.flatMap((file) => listDirectories(file).map((directory) => ({ directory, file })));
  const applicantDirectories = new Set<string>();
  for (const [directory, directoryEntries] of Map.groupBy(entries, (entry) => entry.directory)) {
    const contents = directoryEntries.map(({ file }) => file);
    if (isApplicantDirectory(directory, contents)) applicantDirectories.add(directory);
  }
  const numericIds = files.flatMap((file) => file.split("/").flatMap((segment) => parseId(getStem(segment)) ?? []));
  const idLengths = new Set(
    numericIds.filter((id) => !CALENDAR_VALUE.test(id)).map((id) => /^\d+$/.test(id) && id.length),
  );
  /** A year or a date is an id only as a whole file name, or among other ids of its length. */
  const readId = (source: string, isFile = false): string | undefined => {
    const id = parseId(source);
    return id && CALENDAR_VALUE.test(id) && !(isFile && id === source) && !idLengths.has(id.length) ? undefined : id;
  };

  return (file) => {
    const stem = getStem(file);
    const directories = listDirectories(file).filter((directory) => applicantDirectories.has(directory));
    const directory =
      directories.find((path) => readId(getBaseName(path))) ??
      directories.find((path) => parsePersonName(getBaseName(path)));
    const isAttachment = directory !== undefined && (isOrdinal(stem) || !readId(stem, true));
    const baseNames = directories.map(getBaseName);
    const idSources = isAttachment ? [...baseNames, ...(isOrdinal(stem) ? [] : [stem])] : [stem, ...baseNames];
    return {
      idSources,
      id: isAttachment ? readId(getBaseName(directory)) : readId(stem, true),
      name: parsePersonName(stem) || (directory ? parsePersonName(getBaseName(directory)) : ""),
      directory,
    };
  };
}
