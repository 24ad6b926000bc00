import { type ColumnKind, classifyHeader } from "./header-kind.ts";
import { analyzePhrasing, isQuestionLike, THIRD_PARTY } from "./header-phrasing.ts";
import { findShape } from "./value-profile.ts";

export const TITLE_ROWS = 20;
const IDENTITY: (ColumnKind | undefined)[] = ["id", "serial", "name", "company", "role"];
/** SurveyMonkey's second header row, which says what kind of answer the question above takes. */
const SURVEY_LABEL = /^(?:open-ended response|주관식 (?:응답|답변)|개방형 응답)$/i;
/** Qualtrics's third header row. */
const IMPORT_ID = /^\{"ImportId":/;

const isDataValue = (cell: string): boolean => ["email", "phone", "link", "date"].includes(findShape(cell) ?? "");

/** "No" is an answer far more often than a header, except in the first columns. */
const isColumnName = (cell: string, column: number): boolean =>
  (classifyHeader(cell) !== undefined && (column < 2 || !/^no$/i.test(cell))) ||
  (cell.length < 300 && /(?:\?|세요|시오)[.*\s]{0,3}$/.test(cell));

/** The row with the most known column names. Titles and notes may precede it. */
export function findHeaderRow(rows: string[][]): number {
  const top = rows.slice(0, TITLE_ROWS).map((row) => row.filter((cell) => cell.trim()));
  // Of rows that tie, the widest: a title such as "Role: Sales" has few cells.
  const scores = top.map((row) => {
    const known = row.some(isDataValue) ? 0 : row.filter(isColumnName).length;
    return (row.length > 1 ? known * 1000 : known / 2) + (known ? row.length : Math.min(row.length, 2));
  });
  return scores.indexOf(Math.max(...scores));
}

/** Each column's header, and the first row of data. Two header rows, merged or a survey tool's, become one. */
export function readHeader(rows: string[][]): { headers: string[]; firstRow: number } {
  const found = findHeaderRow(rows);
  const skipImportIds = (row: number): number => (rows[row]?.some((cell) => IMPORT_ID.test(cell)) ? row + 1 : row);
  for (const top of [found - 1, found]) {
    const [upper, lower] = [rows[top], rows[top + 1]];
    if (upper && lower && isSecondHeaderRow(upper, lower))
      return { headers: mergeHeaders(upper, lower), firstRow: skipImportIds(top + 2) };
  }
  return { headers: rows[found] ?? [], firstRow: skipImportIds(found + 1) };
}

/** Under the id and the name it is empty or repeats them, and elsewhere it contains labels or questions. */
function isSecondHeaderRow(upper: string[], lower: string[]): boolean {
  if (lower.some((cell) => SURVEY_LABEL.test(cell))) return true;
  const identity = upper.flatMap((header, column) => (IDENTITY.includes(classifyHeader(header)) ? column : []));
  const isLabelRepeated = (column: number): boolean =>
    classifyHeader(lower[column] ?? "") === classifyHeader(upper[column] ?? "");
  const labels = lower.filter((cell, column) => cell && cell !== upper[column]);
  if (!identity.length || !labels.length || labels.some(isDataValue)) return false;
  if (identity.length > 1 && identity.every(isLabelRepeated)) return true;
  return (
    identity.every((column) => !lower[column] || isLabelRepeated(column)) &&
    labels.every((cell) => isQuestionLike(cell) || (cell.length < 200 && !/(?:다|[a-z])\.\s+\S|다\.$/.test(cell)))
  );
}

function mergeHeaders(upper: string[], lower: string[]): string[] {
  const hasQuestionColumns = lower.some((header) => classifyHeader(header) === "question");
  return Array.from({ length: Math.max(upper.length, lower.length) }, (_, column) => {
    const [above, below] = [upper.slice(0, column + 1).findLast(Boolean) ?? "", lower[column] ?? ""];
    if (!below) return upper[column] ?? "";
    const kind = classifyHeader(below);
    if (SURVEY_LABEL.test(below) || (kind === "answer" && !hasQuestionColumns)) return above;
    // A group such as 면접 평가 or 추천인 determines the owner of its columns. Under 경력, a company or a role is a past one.
    const isQualified =
      (!isQuestionLike(below) &&
        (analyzePhrasing(above).isPrivate || THIRD_PARTY.test(above)) &&
        !/개인 ?정보/.test(above)) ||
      ((kind === "company" || kind === "role") && /contact|address|experience|employment|경력|학력/i.test(above));
    return isQualified && above !== below ? `${above}: ${below}` : below;
  });
}
