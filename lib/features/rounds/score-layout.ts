import { findHeaderRow, readHeader, TITLE_ROWS } from "#lib/core/intake/header";
import { classifyHeader } from "#lib/core/intake/header-kind";
import { findIdHeaderRow } from "#lib/core/intake/id-header";
import { parseScore } from "./parse-score.ts";

/** The location of the values in a sheet of scores. Indexes start at 0. */
export interface ScoreLayout {
  /** One for each column. Empty strings if the sheet has no header row. */
  headers: string[];
  firstRow: number;
  idColumn: number;
  scoreColumn: number;
}

/** The number of leading rows from which columns are inferred. */
export const SAMPLE_ROW_COUNT = TITLE_ROWS + 200;

const MIN_ID_MATCH_RATE = 0.8;
const TOTAL_HEADER = /총점|합계|합산|종합|최종|총 ?점수|total|overall|final|composite/i;
const SCORE_HEADER = /점수|성적|득점|평균|score|points|marks?\b|result/i;
const OTHER_NUMBER_HEADER =
  /순위|석차|등수|등급|백분위|만점|배점|시간|문항|고사실|번호|rank|percentile|max|possible|time|duration|questions/i;

const isScore = (cell: string): boolean => parseScore(cell).kind === "score";

function findHeaders(rows: string[][], isKnownId: (cell: string) => boolean): [headers: string[], firstRow: number] {
  const idHeaderRow = findIdHeaderRow(rows);
  const index = idHeaderRow < 0 ? findHeaderRow(rows) : idHeaderRow;
  const [upper = [], lower = []] = [rows[index], rows[index + 1]];
  if (idHeaderRow < 0 && upper.some(isKnownId)) return [upper.map(() => ""), index];
  // A second header row divides a merged cell, such as 점수 into 언어, 수리 and 총점.
  const { headers, firstRow } = readHeader(lower.some(isScore) ? [upper] : [upper, lower]);
  return [headers, index + firstRow];
}

/** Returns the index of the highest rank. */
const findBestColumn = (ranks: number[]): number => Math.max(ranks.indexOf(Math.max(...ranks)), 0);

/** Row numbers and scores can equal numeric ids, so a column with another heading needs `MIN_ID_MATCH_RATE`. */
function rankIdColumn(header: string, cells: string[], isKnownId: (cell: string) => boolean): number {
  const kind = classifyHeader(header);
  const values = cells.filter(Boolean);
  const matchRate = new Set(values.filter(isKnownId)).size / (values.length || 1);
  if (kind === "id") return (matchRate ? 5 : 2) + matchRate;
  if (kind === "serial") return (matchRate && values[0] !== "1" ? 4 : 1) + matchRate;
  if (TOTAL_HEADER.test(header) || SCORE_HEADER.test(header) || /순위|석차|rank/i.test(header)) return 0;
  return (matchRate >= MIN_ID_MATCH_RATE ? 3 : 0) + matchRate;
}

function rankScoreColumn(header: string, cells: string[]): number {
  const valueCount = cells.filter((cell) => ["score", "invalid"].includes(parseScore(cell).kind)).length;
  const isNumeric = cells.filter(isScore).length > valueCount / 2;
  const isScoreHeader = SCORE_HEADER.test(header);
  if (!isScoreHeader && classifyHeader(header)) return 0;
  if (OTHER_NUMBER_HEADER.test(header.replace(/\(.*?\)/g, ""))) return Number(isNumeric);
  return (isNumeric ? 5 : 0.5) + 2 * Number(TOTAL_HEADER.test(header)) + Number(isScoreHeader);
}

/** Infers the layout of `rows`. The columns in `chosen` override the inferred ones. */
export function inferScoreLayout(
  rows: string[][],
  isKnownId: (cell: string) => boolean,
  chosen: Partial<Pick<ScoreLayout, "idColumn" | "scoreColumn">> = {},
): ScoreLayout {
  const [headers, firstRow] = findHeaders(rows, isKnownId);
  const sampleRows = rows.slice(firstRow, SAMPLE_ROW_COUNT);
  const getCells = (column: number): string[] => sampleRows.map((cells) => cells[column] ?? "");
  const idColumn =
    chosen.idColumn ??
    findBestColumn(headers.map((header, column) => rankIdColumn(header, getCells(column), isKnownId)));
  // Among equal ranks the last column wins, because a total follows its parts.
  const scoreRanks = headers.map((header, column) =>
    column === idColumn ? -1 : rankScoreColumn(header, getCells(column)) + column / 1e4,
  );
  return { headers, firstRow, idColumn, scoreColumn: chosen.scoreColumn ?? findBestColumn(scoreRanks) };
}
