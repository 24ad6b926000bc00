import { classifyHeader } from "#lib/core/intake/header-kind";
import type { Problem } from "#lib/core/intake/problem";
import { hasDecimalComma, parseScore } from "./parse-score.ts";
import type { ScoreLayout } from "./score-layout.ts";

export interface ScoreRow {
  /** The 1-based row number, as a spreadsheet shows it. */
  row: number;
  id: string;
  name: string;
  /** Null for an absent applicant. Undefined for a blank cell, which leaves a stored score unchanged. */
  score: number | null | undefined;
}

const SUMMARY_LABEL =
  /^(?:(?:전체)?(?:평균|합계|총계|소계|계|최고|최저|표준편차)(?:점|점수)?|total|sum|average|avg|mean|median|max|min):?$/i;
const MAX_QUOTED_CHARACTERS = 30;

const isSummaryLabel = (cell: string): boolean => SUMMARY_LABEL.test(cell.replace(/\s/g, ""));

/**
 * Returns one row for each applicant, and a problem for each row that cannot be read. Cells must be trimmed. Ids for
 * which `resolveId` returns the same value are one applicant.
 */
export function readScores(
  rows: string[][],
  { headers, firstRow, idColumn, scoreColumn }: ScoreLayout,
  resolveId = (id: string): string => id,
): { scores: ScoreRow[]; problems: Problem[] } {
  if (idColumn === scoreColumn || Math.max(idColumn, scoreColumn) >= headers.length)
    return { scores: [], problems: [{ code: "scoreColumns" }] };
  const nameColumn = headers.findIndex((header) => classifyHeader(header) === "name");
  const usesDecimalComma = rows.some((cells) => hasDecimalComma(cells[scoreColumn] ?? ""));
  const scoresById = new Map<string, ScoreRow>();
  let firstMaximum: number | undefined;

  function addRow(cells: string[], row: number): Problem | undefined {
    const [id = "", text = "", name = ""] = [cells[idColumn], cells[scoreColumn], cells[nameColumn]];
    const isRepeatedHeader = id !== "" && id === headers[idColumn];
    if (isRepeatedHeader || (id ? isSummaryLabel(id) : cells.some(isSummaryLabel))) return;
    const cell = parseScore(text, usesDecimalComma);
    if (!id) return cell.kind === "score" ? { code: "scoreNoId", values: { row } } : undefined;
    // An unquoted "1,234" in a CSV file is two cells, and would be read as 1.
    if (cells.slice(headers.length).some(Boolean)) return { code: "scoreExtraCells", values: { row } };
    if (cell.kind === "invalid")
      return { code: "scoreInvalid", values: { row, cell: text.slice(0, MAX_QUOTED_CHARACTERS).toWellFormed() } };
    if (cell.kind === "score" && cell.maximum !== undefined) {
      firstMaximum ??= cell.maximum;
      if (cell.maximum !== firstMaximum) return { code: "scoreScale", values: { row, maximum: firstMaximum } };
    }
    const score = cell.kind === "score" ? cell.score : cell.kind === "absent" ? null : undefined;
    const previous = scoresById.get(resolveId(id));
    if (previous?.score === undefined) scoresById.set(resolveId(id), { row, id, name, score });
    else if (score !== undefined && score !== previous.score)
      return { code: "scoreConflict", values: { row, firstRow: previous.row } };
  }

  const problems = rows.flatMap((cells, index) => (index < firstRow ? [] : (addRow(cells, index + 1) ?? [])));
  return { scores: [...scoresById.values()], problems };
}
