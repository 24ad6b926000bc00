import { isCvHeading } from "../../essay/cv-headings.ts";
import { findSpans, type Span } from "../../essay/span.ts";
import { findLines } from "../../essay/split-lines.ts";
import { moveSpan } from "../detection.ts";

export interface Cell {
  span: Span;
  text: string;
}

export type Section = "header" | "education" | "family" | "work" | "other";

/** A line of a CV. One that is no table row has one cell. */
export interface Row extends Cell {
  cells: Cell[];
  section: Section;
  isHeading: boolean;
}

const SEPARATOR = /(?<![^ ])\|(?![^ ])|\t+/g;
/** Each pattern is tested against a title with its non-letters removed. */
const SECTIONS: [Section, RegExp][] = [
  ["family", /^가족(?:관계|사항|현황)*$|^family(?:details|information|background|members)?$/i],
  [
    "education",
    /^(?:최종)?학력(?:사항|및.*)?$|^(?:education(?:al)?|academics?)(?:and[a-z]+|qualifications?|background|history|details|records?)?$/i,
  ],
  [
    "work",
    /^(?:주요|상세|직무)?경력(?:사항|기술서?|및.*)?$|^(?:work|professional|relevant|industry)?(?:experience|(?:employment|career|work)history|employment)$/i,
  ],
  [
    "header",
    /^(?:인적사항|개인정보|기본정보|연락처|이력서|contact(?:details|information)?|personal(?:details|information|data|profile)?|resume|cv|curriculumvitae)$/i,
  ],
];

function splitCells(line: string, offset: number): Cell[] {
  let start = 0;
  return [...findSpans(line, SEPARATOR), [line.length, line.length] as Span].map(([end, next]) => {
    const padded = line.slice(start, end);
    const text = padded.trim();
    const from = start + padded.indexOf(text);
    start = next;
    return { text, span: moveSpan([from, from + text.length], offset) };
  });
}

/** A section starts at a heading, or at a table row whose first cell is one. */
export function splitRows(text: string): Row[] {
  let section: Section = "header";
  return findLines(text).map((span) => {
    const line = text.slice(...span);
    const cells = splitCells(line, span[0]);
    const title = (cells[0] as Cell).text;
    const letters = title.replace(/\P{L}/gu, "");
    const named = SECTIONS.find(([, pattern]) => pattern.test(letters))?.[0];
    const opensSection = named !== undefined || (letters.length > 1 && isCvHeading(title));
    if (opensSection) section = named ?? "other";
    return { span, text: line, cells, section, isHeading: opensSection && cells.length === 1 };
  });
}
