import { type CvLine, readCvLines } from "./cv-lines.ts";
import { findLabelledNames, type LabelledName } from "./cv-name-labels.ts";
import { JOB_TITLE } from "./cv-name-words.ts";
import { isSameName, matchHandles } from "./name-match.ts";
import { MAX_CELL_LENGTH, type ParsedName, parseName, parseOpening } from "./parse-name.ts";

export interface CvName {
  /** The best candidate, or empty. */
  name: string;
  /** The same person's name in other scripts or spellings. */
  aliases: string[];
  isCertain: boolean;
  /** Best first. */
  candidates: string[];
}

interface Candidate extends ParsedName {
  aliases: string[];
  score: number;
}

const SCORES = {
  firstLabel: 9,
  bodyLabel: 7,
  /** A later label, or one in a section such as Projects. */
  otherLabel: 2,
  firstLine: 5,
  opening: 2,
  signature: 4,
  beforeJobTitle: 2,
  /** The main column opens with the name, a job title and a heading. An employer and a job title precede a description. */
  beforeHeading: 1,
  besideContact: 1,
  fileName: 4,
  handle: { full: 6, partial: 3, none: 0 },
  /** The e-mail address spells a name, and it is not this one. */
  otherHandle: -1,
  doubtful: -4,
  others: -3,
};
const MIN_SCORE = 1;
const CERTAIN_SCORE = 5;
const CERTAIN_MARGIN = 3;
/** These bound the work for a text of any length. */
const MAX_LINES = 300;
const MAX_CANDIDATES = 40;
const OPENING_LINES = 8;

const CONTACT = /@|\d{3}\W{0,2}\d{4}|linkedin|github/i;
const HANDLE =
  /(?<![\w.+-])([\w.+-]{1,64})(?:@|\.github\.io|\.tistory\.com)|(?:linkedin\.com\/in|git(?:hub|lab)\.com|behance\.net|blog\.naver\.com)\/([\w-]{1,64})/gi;
const SIGN_OFF = /^(?:sincerely|(?:kind |best )?regards|yours \w+),?$/i;
const INTRODUCTION =
  /(?:[Mm]y name is|\bI am|\bI['’]m) (\p{Lu}[\p{L}'’-]+(?: \p{Lu}[\p{L}'’-]+){1,2})|([가-힣]{3}) (?:올림|드림|\((?:인|서명)\))/u;

/** The applicant's name, by labels, position, and agreement with e-mail addresses, profile links and `fileName`. */
export function detectCvName(cv: string, fileName = ""): CvName {
  const all = readCvLines(cv);
  // A page footer or a signature may be the only place that has the name.
  const lines = all.length > MAX_LINES ? [...all.slice(0, MAX_LINES), ...all.slice(MAX_LINES).slice(-10)] : all;
  const handles = lines
    .filter(({ section }) => section !== "others")
    .flatMap(({ text }) => Array.from(text.matchAll(HANDLE), ([, local, path]) => local ?? path ?? ""))
    .slice(0, 10);
  const spellsName = handles.some((handle) => /^[a-z]{3,}[._-][a-z]{3,}\d*$/i.test(handle));
  const found = [...findLabelled(lines).slice(0, MAX_CANDIDATES), ...findUnlabelled(lines, [...handles, fileName])];

  const ranked = mergeCandidates(found)
    .map((candidate) => {
      const spellings = [candidate.name, ...candidate.aliases];
      const agreement = Math.max(...spellings.map((name) => SCORES.handle[matchHandles(name, handles)]));
      const isInFileName = fileName !== "" && spellings.some((name) => isSameName(name, fileName));
      const score =
        candidate.score +
        (agreement || (spellsName ? SCORES.otherHandle : 0)) +
        (isInFileName ? SCORES.fileName : 0) +
        (candidate.isDoubtful ? SCORES.doubtful : 0);
      return { ...candidate, score };
    })
    .filter(({ score }) => score >= MIN_SCORE)
    .sort((a, b) => b.score - a.score);
  const [best, second] = ranked;
  return {
    name: best?.name ?? "",
    aliases: best?.aliases ?? [],
    isCertain: !!best && best.score >= CERTAIN_SCORE && best.score - (second?.score ?? 0) >= CERTAIN_MARGIN,
    candidates: ranked.slice(0, 4).map(({ name }) => name),
  };
}

/** The best guess at the applicant's name, or empty. */
export const findCvName = (cv: string): string => detectCvName(cv).name;

const isHeaderSection = ({ section }: Pick<CvLine, "section">): boolean =>
  section === "opening" || section === "personal";

function findLabelled(lines: CvLine[]): Candidate[] {
  const names = findLabelledNames(lines);
  const scoreLabel = ({ lineIndex, hasGenericLabel }: LabelledName): number => {
    const line = lines[lineIndex] as CvLine;
    if (isHeaderSection(line)) return SCORES.firstLabel;
    return hasGenericLabel && line.section === "list" ? SCORES.otherLabel : SCORES.bodyLabel;
  };
  const [first] = names.toSorted((a, b) => scoreLabel(b) - scoreLabel(a));
  const toScript = (name: string): string =>
    /^[가-힣]/.test(name) ? "hangul" : /^\p{sc=Han}/u.test(name) ? "han" : "";
  // A form has one field for each script, and an English name need not be a romanisation.
  const own = names.filter(
    (other) =>
      first &&
      other.lineIndex - first.lineIndex <= 3 &&
      other.lineIndex >= first.lineIndex &&
      (other === first || toScript(other.name) !== toScript(first.name) || other.name.endsWith(first.name)),
  );
  const main =
    own.findLast(({ name }) => toScript(name) === "hangul") ?? own.find(({ name }) => !toScript(name)) ?? first;
  const others = names.filter((other) => !own.includes(other)).map((other) => ({ ...other, score: SCORES.otherLabel }));
  if (!main) return [];
  const aliases = own.flatMap(({ name, aliases }) => [name, ...aliases]).filter((name) => !main.name.endsWith(name));
  return [{ ...main, aliases, score: scoreLabel(main) }, ...others];
}

function findUnlabelled(lines: CvLine[], hints: string[]): Candidate[] {
  const candidates: Candidate[] = [];
  let isFirst = true;
  for (const [index, { text, cells, section, isHeading }] of lines.entries()) {
    if (isHeading) continue;
    const [previous, next] = [lines[index - 1], lines[index + 1]];
    const isOpening =
      index < OPENING_LINES &&
      (section === "opening" || (!!previous?.isHeading && /personal|인적/i.test(previous.text)));
    const [, english, korean] = INTRODUCTION.exec(text.slice(0, MAX_CELL_LENGTH)) ?? [];
    const signed = parseName(english ?? korean ?? (SIGN_OFF.test(previous?.text ?? "") ? text : ""));
    if (signed) candidates.push({ ...signed, aliases: [], score: SCORES.signature });
    const third = lines[index + 2]?.text.slice(0, 60) ?? "";
    const stacked = JOB_TITLE.test(third) || (isOpening && CONTACT.test(third)) ? joinStacked(text, next) : [];
    for (const cell of [...stacked, ...cells.slice(0, 6)]) {
      // In the body, a name has its line or cell to itself.
      if (!isOpening && (cell.length > 50 || /^[•*-]|\d/.test(cell))) continue;
      const parsed =
        parseName(cell.replace(/^[^:：]{0,30}[:：].*/, "")) ?? (isOpening && isFirst ? parseOpening(cell) : undefined);
      if (!parsed) continue;
      const following = (stacked.includes(cell) ? lines[index + 2] : next)?.text.slice(0, MAX_CELL_LENGTH) ?? "";
      const isLead = isOpening && isFirst;
      const isBeforeJobTitle =
        following.length < 60 &&
        (stacked.includes(cell) || cell === cells.at(-1)) &&
        JOB_TITLE.test(following) &&
        !/\d{4}/.test(following);
      const score =
        (isLead ? SCORES.firstLine : isOpening ? SCORES.opening : 0) +
        (isBeforeJobTitle && !JOB_TITLE.test(cell) ? SCORES.beforeJobTitle : 0) +
        (isBeforeJobTitle && !isOpening && !previous?.isHeading && lines[index + 2]?.isHeading
          ? SCORES.beforeHeading
          : 0) +
        (isHeaderSection({ section }) && CONTACT.test(following) ? SCORES.besideContact : 0) +
        (section === "others" ? SCORES.others : 0);
      candidates.push({ ...splitLetterSpaced(parsed, hints), aliases: [], score });
      if (!parsed.isDoubtful) isFirst = false;
    }
    // After a paragraph, a name-like line is no longer the heading of the CV.
    if (text.length > MAX_CELL_LENGTH && !CONTACT.test(text)) isFirst = false;
  }
  return candidates;
}

/** A large name is often set with a word on each line. */
function joinStacked(text: string, next: CvLine | undefined): string[] {
  const isWord = (line: string): boolean => /^\p{Lu}(?: ?[\p{L}'’-]){1,20}$/u.test(line) && !/\S\S \S/.test(line);
  if (!next || next.isHeading || !isWord(text) || !isWord(next.text)) return [];
  return [`${text.replaceAll(" ", "")} ${next.text.replaceAll(" ", "")}`];
}

/** `N O R A W H I T L O C K` has lost its word boundary. A handle or the file name can restore it. */
function splitLetterSpaced(parsed: ParsedName, hints: string[]): ParsedName {
  const { name } = parsed;
  if (!/^\p{Lu}{5,40}$/u.test(name)) return parsed;
  const splits = Array.from({ length: name.length - 3 }, (_, at) => `${name.slice(0, at + 2)} ${name.slice(at + 2)}`);
  const words = hints.flatMap((hint) => hint.toUpperCase().match(/\p{L}+/gu) ?? []);
  const tests = [
    (given: string, surname: string) => words.includes(given) || words.includes(surname),
    (given: string, surname: string) => words.includes(given.charAt(0) + surname),
    (given: string, surname: string) => words.includes(given + surname.charAt(0)),
    (given: string, surname: string) => words.includes(given.charAt(0) + surname.charAt(0)),
  ];
  for (const test of tests) {
    const [only, ...others] = splits.filter((split) => test(...(split.split(" ") as [string, string])));
    if (only && !others.length) return parseName(only) ?? parsed;
  }
  return parsed;
}

/** One candidate for each person, with the best score among their occurrences. */
function mergeCandidates(found: Candidate[]): Candidate[] {
  const merged: Candidate[] = [];
  const distinct = Map.groupBy(
    found.toSorted((a, b) => b.score - a.score),
    ({ name }) => name,
  );
  for (const [candidate] of [...distinct.values()].slice(0, MAX_CANDIDATES)) {
    if (!candidate) continue;
    const same = merged.find(
      ({ name, aliases }) => aliases.includes(candidate.name) || isSameName(name, candidate.name),
    );
    if (!same) merged.push({ ...candidate, aliases: [...new Set(candidate.aliases)] });
    else if (!same.aliases.includes(candidate.name)) same.aliases.push(candidate.name);
  }
  return merged;
}
