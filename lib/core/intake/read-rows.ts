import type { Application } from "#engines/essay/revision";
import { toColumnLabel } from "#engines/model/column-label";
import { UserError } from "#lib/platform/errors/user-error";
import { findGarbledText } from "./garbled-text.ts";
import { addKnownValues } from "./known-values.ts";
import { LIMITS } from "./limits.ts";
import { findColumnIndices, isRowPerAnswer, type Mapping } from "./mapping.ts";
import type { Problem } from "./problem.ts";
import { createLabelReader } from "./read-labels.ts";
import type { Sheet } from "./read-table.ts";
import { isSpreadsheetError } from "./value-profile.ts";

const FOOTER = /^(?:합계|총계|총 ?\d|※|total\b)/i;
/** The name of a web page's table, which is no role. */
const GENERATED_SHEET_NAME = /^Table\d+$/;
const isProse = (text: string): boolean =>
  text.length > 25 && /(?:니다|[었했]다|[a-z]{3} \S+ \S+ \S+ \S+[a-z])[.!]/.test(text);

/** Excel's display of a long number, once saved as CSV. */
const ROUNDED_NUMBER = /^\d[.,]\d+E\+\d+$/;

interface RowOptions {
  /** The sheet's name, when the file has several tables. */
  sheetName: string;
  excludedRows: Set<number>;
}

/** Finds a used cell whose text was lost before upload. */
function findDamagedCell(cells: string[], usedColumns: number[], row: number): Problem | undefined {
  const column = usedColumns.find((column) => isSpreadsheetError(cells[column] ?? ""));
  if (column !== undefined)
    return { code: "spreadsheetError", values: { cell: toColumnLabel(column) + row, error: cells[column] as string } };
  const values = findGarbledText(usedColumns.map((column) => cells[column] ?? ""));
  return values && { code: "undecodable", values };
}

/** Appends a sheet's valid rows to `found`, and returns a problem for each invalid row. */
export function readRows(
  { rows }: Sheet,
  mapping: Mapping,
  { sheetName, excludedRows }: RowOptions,
  found: Map<string, Application>,
): Problem[] {
  const { firstRow, columns, pairs, hasGeneratedIds } = mapping;
  const rowPerAnswer = isRowPerAnswer(mapping);
  // Each sheet's counter restarts, so applicants from several sheets are renumbered.
  const ids = hasGeneratedIds && sheetName && !rowPerAnswer ? [] : findColumnIndices(mapping, "id");
  const names = findColumnIndices(mapping, "name");
  const usedColumns = columns.flatMap(({ use }, column) => (use === "ignore" || use === "personal" ? [] : column));
  const readLabels = createLabelReader(mapping);
  const sheetRole = GENERATED_SHEET_NAME.test(sheetName) ? "" : sheetName;
  const width = columns.length;
  let previous: Application | undefined;

  function readRow(cells: string[], row: number): Problem | undefined {
    const { id: idCell, name, company, role, knownValues } = readLabels(cells);
    const written = ids.length ? idCell : "";
    const answers = pairs
      .map(({ question, answer }) => ({
        question: (question === undefined ? columns[answer]?.header : cells[question]) ?? "",
        text: cells[answer] ?? "",
      }))
      .filter(({ question, text }) => question || text);
    if (cells.length < width || cells.slice(width).some(Boolean))
      return { code: "raggedRow", values: { cells: cells.length, width } };
    const damage = findDamagedCell(cells, usedColumns, row);
    if (damage) return damage;
    if (ROUNDED_NUMBER.test(written)) return { code: "roundedId", values: { id: written } };
    if (
      written.length > LIMITS.idCharacters ||
      [written, name, company, role].some((text) => text.length > LIMITS.labelCharacters || isProse(text))
    )
      return { code: "shiftedRow" };
    if (answers.some(({ text, question }) => Math.max(text.length, question.length) > LIMITS.answerCharacters))
      return { code: "answerTooLong", values: { limit: LIMITS.answerCharacters } };
    if (answers.some(({ question }) => !question)) return { code: "answerWithoutQuestion" };

    const hasRepeatedQuestion = (existing?: Application): boolean =>
      answers.some(({ question }) => existing?.answers.some((answer) => answer.question === question));
    const isDifferentPerson = (existing?: Application): boolean =>
      Boolean(existing && ((name && name !== existing.name) || (role && role !== existing.role)));
    // Merged cells leave the id on an applicant's first row only. With no id, a new name or a question asked again starts the next applicant.
    const continues =
      rowPerAnswer &&
      !written &&
      !isDifferentPerson(previous) &&
      !hasRepeatedQuestion(previous) &&
      (!ids.length || !name);
    const id = written || (continues && previous?.id) || (ids.length ? "" : String(found.size + 1));
    if (!id) return { code: "missingId" };
    const existing = found.get(id);
    if (
      existing &&
      (!rowPerAnswer ||
        answers.some((answer) =>
          existing.answers.some(
            ({ question, text }) => question === answer.question && (text === answer.text || question.length > 15),
          ),
        ))
    )
      return { code: "duplicateId", values: { id } };
    if (isDifferentPerson(existing)) return { code: "conflictingId", values: { id } };
    if ((existing?.answers.length ?? 0) + answers.length > LIMITS.answers && rowPerAnswer)
      return { code: "tooManyAnswers", values: { limit: LIMITS.answers } };

    previous = existing ?? { id, name, company: company || undefined, role: role || sheetRole, answers: [] };
    if (hasGeneratedIds) previous.hasGeneratedId = true;
    addKnownValues(previous, knownValues);
    previous.answers.push(...answers);
    found.set(id, previous);
    if (found.size > LIMITS.applicants) throw new UserError("tooManyApplicants", { limit: LIMITS.applicants });
  }

  return rows.flatMap((cells, index) => {
    const filled = cells.filter(Boolean);
    const isFooter = filled.length < 3 && FOOTER.test(filled[0] ?? "") && pairs.every(({ answer }) => !cells[answer]);
    if (
      index < firstRow ||
      !filled.length ||
      isFooter ||
      columns.every(({ header }, column) => header === cells[column])
    )
      return [];
    const isExcluded = excludedRows.has(index);
    const problem = isExcluded ? undefined : readRow(cells, index + 1);
    // Continuation rows of a broken or excluded row must not be assigned to the previous applicant.
    if ((problem || isExcluded) && cells[ids[0] ?? names[0] ?? -1] && cells[ids[0] ?? -1] !== previous?.id)
      previous = undefined;
    return problem
      ? {
          ...problem,
          values: { ...problem.values, row: sheetName ? `${index + 1} (${sheetName})` : String(index + 1) },
        }
      : [];
  });
}
