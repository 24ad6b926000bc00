import { isCvHeading } from "#engines/essay/cv-headings";
import { BULLET } from "#engines/essay/split-lines";
import { measureEms } from "./rejoin.ts";
import { findTokenSeparator, isSpreadWord } from "./wrap.ts";

/** A cell's lines. */
export type Cell = string[];

export const CELL_BREAK = " | ";
/** A value in a form, such as an address, has at most this many lines, of at most this many ems. */
const MAX_VALUE_LINES = 4;
const MAX_VALUE_EMS = 30;

export const isSectionHeading = (line: string): boolean => /\p{L}/u.test(line) && isCvHeading(line);

/** `a | | c |`: an empty cell keeps its separators, also at either end of the row. */
function joinCells(cells: string[]): string[] {
  if (!cells.some(Boolean)) return [];
  return [cells.flatMap((cell, index) => [index ? "|" : "", cell].filter(Boolean)).join(" ")];
}

/**
 * A table row as lines. Cells that list several entries are paired line by line. The cells of a table that lays out
 * the page, such as a sidebar and a main column, follow one another.
 */
export function formatRow(rawCells: Cell[]): string[] {
  if (rawCells.length === 1) return rawCells.flat();
  const cells = rawCells.map(cleanCell);
  const multiline = cells.filter((cell) => cell.length > 1);
  if (isPageLayout(cells, multiline)) return rawCells.flatMap((cell, index) => (cells[index]?.length ? cell : []));
  if (hasParallelLines(multiline)) return pairLines(cells);
  // Blank lines align a short list with a longer one beside it.
  const padded = rawCells.map((cell) => cell.slice(0, cell.findLastIndex(Boolean) + 1));
  if (multiline.length > 1 && hasParallelLines(padded.filter((cell) => cell.length > 1))) return pairLines(padded);
  const last = cells.at(-1) ?? [];
  const overflow = isValue(last) ? [] : last.splice(1);
  return [...joinCells(cells.map(joinValue)), ...overflow];
}

/** Drops blank lines, and rejoins a stacked label, a split token or a note in parentheses. */
function cleanCell(cell: Cell): Cell {
  const lines = cell.filter(Boolean);
  if (isSpreadWord(lines) || /^[가-힣]{2}(?:사항|월일|번호)$/.test(lines.join(""))) return [lines.join("")];
  const joined: Cell = [];
  for (const line of lines) {
    const previous = joined.at(-1);
    const separator = previous && (/^\([^()]*\)$/.test(line) ? " " : findTokenSeparator(previous, line, false));
    joined.push(separator === undefined ? line : joined.pop() + separator + line);
  }
  return joined;
}

function isPageLayout(cells: Cell[], multiline: Cell[]): boolean {
  if (multiline.some((cell) => cell.filter((line) => line.includes("|")).length > 1)) return true;
  const filledCount = cells.filter((cell) => cell.length).length;
  if (filledCount > 3) return false;
  if (filledCount === 1) return multiline.some((cell) => !isValue(cell));
  const hasHeading = multiline.some((cell) => cell.length > 2 && cell.some(isSectionHeading));
  const hasSections = multiline.some(
    (cell) => cell.length > MAX_VALUE_LINES && cell.filter(isSectionHeading).length > 1,
  );
  if (hasSections || (multiline.length === filledCount && hasHeading)) return true;
  return multiline.length > 1 && !hasParallelLines(multiline) && multiline.filter((cell) => !isValue(cell)).length > 1;
}

/** Whether two of the cells share the highest line count. */
function hasParallelLines(cells: Cell[]): boolean {
  const [longest, second] = cells.toSorted((a, b) => b.length - a.length);
  return second !== undefined && second.length === longest?.length;
}

function pairLines(cells: Cell[]): string[] {
  const length = cells.reduce((most, cell) => Math.max(most, cell.length), 0);
  return Array.from({ length }, (_, index) => joinCells(cells.map((cell) => cell[index] ?? ""))).flat();
}

function isValue(cell: Cell): boolean {
  const isProse = (line: string): boolean =>
    measureEms(line) > MAX_VALUE_EMS || BULLET.test(line) || /(?:[a-z]{4}|다)\.$/.test(line);
  return cell.length <= MAX_VALUE_LINES && !cell.some(isProse);
}

/** One line, so that the whole value stays beside its label. */
function joinValue(cell: Cell): string {
  const isContinuation = (line: string): boolean => /^(?:[a-z]+(?: |$)|[(•]|[가-힣]{1,2}$)/.test(line);
  return cell
    .map((line, index) => (index ? (isContinuation(line) || cell[index - 1]?.endsWith(".") ? " " : " / ") : "") + line)
    .join("");
}
