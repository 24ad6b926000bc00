import { normalizeText } from "#engines/essay/normalize-text";
import type { Application } from "#engines/essay/revision";
import { UserError } from "#lib/platform/errors/user-error";
import { cleanCell } from "./clean-cell.ts";
import { findNotices } from "./find-notices.ts";
import { LIMITS } from "./limits.ts";
import { type Column, mapSheet } from "./mapping.ts";
import type { IntakeNotice } from "./notice.ts";
import type { ReadOptions } from "./options.ts";
import { isRowProblem, type Problem } from "./problem.ts";
import { readRows } from "./read-rows.ts";
import { readTable, type Sheet } from "./read-table.ts";
import { dropUnasked, splitCombined } from "./reshape.ts";
import { extractFormFields, findFields } from "./separate-fields.ts";

/** The result of reading a file. `applications` come from its valid rows. */
export interface Intake {
  encoding?: string;
  sheets: { name: string; columns: Column[]; used: boolean }[];
  applications: Application[];
  problems: Problem[];
  notices: IntakeNotice[];
}

export async function readIntake(path: string, options: ReadOptions = {}): Promise<Intake> {
  const { encoding, sheets } = await readTable(path, options.encoding);
  return { encoding, ...readSheets(sheets, options) };
}

export function readSheets(sheets: Sheet[], options: ReadOptions = {}): Intake {
  const { columns = {}, excludeHiddenRows, keepFields } = options;
  const visible = sheets.filter(({ isHidden }) => !isHidden);
  for (const { rows } of visible)
    for (const row of rows)
      for (let column = 0; column < row.length; column++) row[column] = cleanCell(row[column] as string);
  const mapped = visible
    .map((sheet) => ({ sheet, mapping: mapSheet(sheet, columns) }))
    .filter(({ mapping }) => mapping.columns.length);
  // Beside real tables, a sheet with no id, name or role is a cover or a list of questions.
  const withEssays = mapped.filter(({ mapping }) => mapping.pairs.length);
  const withPeople = withEssays.filter(({ mapping }) =>
    mapping.columns.some(({ use }) => use === "id" || use === "name" || use === "role"),
  );
  const tables = withPeople.length ? withPeople : withEssays;

  const found = new Map<string, Application>();
  let fieldQuestions = new Set<string>();
  const problems = tables.flatMap(({ sheet, mapping }) => {
    if (mapping.problems.length) return mapping.problems;
    const before = found.size;
    const sheetName = tables.length > 1 ? normalizeText(sheet.name) : "";
    const excludedRows = new Set(excludeHiddenRows ? sheet.hiddenRows : []);
    const broken = readRows(sheet, mapping, { sheetName, excludedRows }, found);
    const added = [...found.values()].slice(before);
    const hasQuestionCells = mapping.pairs.some(({ question }) => question !== undefined);
    if (!hasQuestionCells) (mapping.pairs.length > 1 ? dropUnasked : splitCombined)(added);
    const wasSplit = mapping.pairs.length === 1 && added.some(({ answers }) => answers.length > 1);
    if (hasQuestionCells || wasSplit) {
      const fields = findFields(added);
      fieldQuestions = fieldQuestions.union(new Set(fields.keys()));
      if (!keepFields) extractFormFields(added, fields);
      if (fields.size && added.every(({ answers }) => !answers.length)) return [{ code: "noAnswerColumns" } as const];
    }
    const overfull = added.find(({ answers }) => answers.length > LIMITS.answers);
    if (overfull) throw new UserError("tooManyAnswers", { row: overfull.id, limit: LIMITS.answers });
    return broken;
  });
  const headerProblem = mapped
    .flatMap(({ mapping }) => mapping.problems)
    .find(({ code }) => code === "undecodableHeader" || code === "noHeader");
  if (mapped.length && !tables.length) problems.push(headerProblem ?? { code: "noAnswerColumns" });
  else if (!found.size && problems.every(isRowProblem))
    problems.push({ code: problems.length ? "everyRowBroken" : "noApplicants" });

  const known = mapped.flatMap(({ mapping }) =>
    mapping.columns.flatMap(({ key, header, letter }) => [key, header, letter].map((name) => name.toLowerCase())),
  );
  for (const column of Object.keys(columns))
    if (!known.includes(column.toLowerCase())) problems.unshift({ code: "noSuchColumn", values: { column } });
  const described = mapped.map((entry) => ({
    name: entry.sheet.name,
    columns: entry.mapping.columns,
    used: tables.includes(entry),
  }));
  const applications = [...found.values()];
  const notices = findNotices({ sheets, tables, applications, fieldQuestions: [...fieldQuestions], options });
  return { sheets: described, applications, problems, notices };
}

export const findBlockingProblems = (
  { problems }: Pick<Intake, "problems">,
  { excludeBrokenRows }: ReadOptions,
): Problem[] => problems.filter((problem) => !(excludeBrokenRows && isRowProblem(problem)));

/** Returns every applicant in a CSV or XLSX file, or throws a `UserError` for the first problem. */
export async function readApplications(path: string, options: ReadOptions = {}): Promise<Application[]> {
  const intake = await readIntake(path, options);
  const [problem] = findBlockingProblems(intake, options);
  if (problem) throw new UserError(problem.code, problem.values);
  return intake.applications;
}
