import { isCvHeading } from "#engines/essay/cv-headings";
import { SURNAME } from "../names/korean-words.ts";
import { COMMON_WORD, GIVEN_NAME, JOB_TITLE, KOREAN_COMMON_WORD, TITLE_WORDS } from "./cv-name-words.ts";

export interface ParsedName {
  /** A Korean name is followed by a Latin spelling: `한가람 (Garam Han)`. */
  name: string;
  /** It could be an ordinary phrase or an organisation, so its position alone proves nothing. */
  isDoubtful: boolean;
}

/** Bounds the cost of every pattern below. */
export const MAX_CELL_LENGTH = 120;

const KOREAN = new RegExp(`^${SURNAME}([가-힣]{1,3})$`);
const PARTICLE = /^(?:d[aeiou]|d[ao]s|de[lnr]|della|l[ae]|v[ao]n|ter|bin|binti|al|el|y)$/;
const LATIN_WORD = /^(?:(?:al|el|d)['’-])?\p{Lu}[\p{L}\p{M}'’.-]*$/u;
const HONORIFIC = /^(?:dr|mr|mrs|ms|mx|miss|prof|i['’]m|i am)\.? /i;
const CREDENTIALS = / (?:Ph\.?D|MBA|MSc|BSc|CPA|CFA|PMP|RN|MD|Jr|Sr)\b.*/;
/** A city with its state or country. */
const LOCATION =
  /(?<![^|·•])[\p{L} .]+, (?!MD|RN|JD)(?:[A-Z]{2}|USA|Canada|Australia|England|India|(?:South )?Korea)\b/u;
const SEGMENT_BOUNDARY = /\s[–—-]\s|[–—|·•/,:;()[\]<>_]| (?=\S*[\d@])/;

/** One name and nothing else. `isLabelled` accepts any surname, script and letter case. */
function parseSegment(segment: string, isLabelled: boolean): ParsedName | undefined {
  const text = segment.replace(/^[^\p{L}]+|[^\p{L}\p{M}.]+$/gu, "").replace(/['’]s$/, "");
  if (!text || isCvHeading(text)) return undefined;
  if (/^[가-힣\s]+$/.test(text)) return parseKorean(text, isLabelled);
  // Two spaces separate the words of a letter-spaced name, where the file kept them.
  const isLetterSpaced = /^(?:\p{L}['’.-]?\s+){3,}\p{L}$/u.test(text);
  const name = (isLetterSpaced ? text.replace(/(?<=\S) (?=\S)/g, "").replace(/(?<=\p{Ll})(?=\p{Lu})/gu, " ") : text)
    .replace(/\s+/g, " ")
    .replace(HONORIFIC, "")
    .replace(CREDENTIALS, "")
    .replace(/ ["“]\p{L}+["”]/u, "");
  const words = name.split(" ").filter((word) => !PARTICLE.test(word));
  const commonCount = words.filter((word) => COMMON_WORD.test(word.replace(/\.$/, ""))).length;
  if (words.length > 5 || commonCount === words.length || commonCount > 1 || /[가-힣]/.test(name)) return undefined;
  if (!words.every((word) => LATIN_WORD.test(word) || (isLabelled && /^[\p{L}\p{M}'’.-]+$/u.test(word))))
    return undefined;
  if (words.length === 1 && !isLabelled && !isLetterSpaced) return undefined;
  if (/\p{Ll}{3}\.$/u.test(name) && !isLabelled) return undefined;
  return { name, isDoubtful: commonCount > 0 || words.length > 4 || (words.length === 1 && /\p{Lu}/u.test(name)) };
}

function parseKorean(text: string, isLabelled: boolean): ParsedName | undefined {
  const name = text.replace(/\s/g, "");
  if (KOREAN_COMMON_WORD.test(name)) return undefined;
  const given = KOREAN.exec(name)?.[1];
  const isTypical = given !== undefined && given.length < 3 && GIVEN_NAME.test(given);
  if (isLabelled) return name.length > 1 && name.length < 6 ? { name, isDoubtful: !isTypical } : undefined;
  return given && given.length < 3 ? { name, isDoubtful: !isTypical || name.length === 2 } : undefined;
}

/** `개발자 한가람입니다`, `한가람 Garam Han` and `한가람의 이력서` hold a name among other words. */
function splitKorean(segment: string): string[] {
  if (!/[가-힣]/.test(segment) || /^\P{L}*[가-힣]{5}\P{L}*$/u.test(segment)) return [segment];
  const runs =
    segment.replace(/(?<=[가-힣]{3})(?:의| +[남여][성자]?| 님)\s*$/, "").match(/[가-힣][가-힣\s]*|[^가-힣]+/g) ?? [];
  return runs.flatMap((run) => {
    if (!/^[가-힣]/.test(run) || /^(?:[가-힣]\s*){2,4}$/.test(run)) return run;
    const words = run.trim().split(/\s+/);
    const introduced = words.flatMap((word) => /^(.{3})(?:입니다|이?라고)$/.exec(word)?.[1] ?? []);
    if (introduced.length || !JOB_TITLE.test(segment)) return introduced;
    return words.filter((word) => word.length === 3 && !/[을를는의]$/.test(word));
  });
}

/** The first name in a line, a table cell or a file name, which may also contain titles, job titles and contact details. */
export function parseName(text: string, isLabelled = false): ParsedName | undefined {
  const cell = text.slice(0, MAX_CELL_LENGTH).replace(TITLE_WORDS, "|");
  const [, surname, given] = /^\s*(\p{Lu}[\p{L}'’-]+), (\p{Lu}[\p{L}'’ .-]+)$/u.exec(cell) ?? [];
  if (surname && given && !/^[A-Z]{2,3}$/.test(given) && !COMMON_WORD.test(surname)) {
    const inverted = parseSegment(`${given} ${surname}`, isLabelled);
    // `Leeds, England` has the same form.
    if (inverted && !JOB_TITLE.test(given)) return { ...inverted, isDoubtful: !isLabelled };
  }
  const names = cell
    .replace(/(?<=\p{L}{2}) {3}/gu, "|")
    .replace(LOCATION, "|")
    .replace(/(?<=\p{Ll}) \(\p{Lu}\p{Ll}+\)(?= \p{Lu})/u, "")
    .split(SEGMENT_BOUNDARY)
    .flatMap(splitKorean)
    .flatMap((segment) => parseSegment(segment, isLabelled) ?? []);
  const first = names.find(({ isDoubtful }) => !isDoubtful) ?? names[0];
  const korean = names.find(({ name, isDoubtful }) => /^[가-힣]/.test(name) && isDoubtful === first?.isDoubtful);
  if (!korean) return first;
  const latin = names.find(({ name, isDoubtful }) => !isDoubtful && /^\p{sc=Latin}.* /u.test(name));
  return latin ? { ...korean, name: `${korean.name} (${latin.name})` } : korean;
}

/** Forms that only a CV's first line makes plausible: lower case, Chinese characters, or a job title with no separator. */
export function parseOpening(text: string): ParsedName | undefined {
  const cell = text.slice(0, MAX_CELL_LENGTH);
  if (/^(?:\p{sc=Han} ?){2,4}$/u.test(cell)) return { name: cell.replaceAll(" ", ""), isDoubtful: true };
  const words = cell.split(" ");
  const isLowerCase = words.length <= 3 && /^[\p{Ll} '’-]+$/u.test(cell);
  const parsed = isLowerCase
    ? parseSegment(cell, true)
    : JOB_TITLE.test(words.slice(2).join(" ")) && parseSegment(words.slice(0, 2).join(" "), false);
  return parsed && !parsed.isDoubtful ? { ...parsed, isDoubtful: true } : undefined;
}
