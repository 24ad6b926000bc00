import { normalizeText } from "#engines/essay/normalize-text";
import { classifyHeader } from "#lib/core/intake/header-kind";
import { findIdColumn, findIdHeaderRow } from "#lib/core/intake/id-header";
import type { Sheet } from "#lib/core/intake/read-table";
import { UserError } from "#lib/platform/errors/user-error";

export interface Attribute {
  name: string;
  /** Cohort values by the employer's applicant id. An empty string means "not stated". */
  values: Map<string, string>;
  /** The first spelling of each value, keyed by its lowercase form. */
  spellings: Map<string, string>;
}

const MAX_ATTRIBUTES = 10;
const MAX_VALUES = 30;
const MAX_CHARACTERS = 80;

/**
 * Parses attributes from every visible sheet that has an id column. Errors name rows and columns, never an id or a
 * value.
 */
export function readCohorts(sheets: Sheet[]): Attribute[] {
  const attributes = new Map<string, Attribute>();
  for (const { rows } of sheets.filter(({ isHidden }) => !isHidden)) {
    const headerRow = findIdHeaderRow(rows);
    const header = (rows[headerRow] ?? []).map(normalizeText);
    const kinds = header.map(classifyHeader);
    const idColumn = findIdColumn(header);
    if (idColumn < 0) continue;

    const columns = header.map((name, column) => {
      if (!name || column === idColumn || kinds[column] === "serial") return undefined;
      if (kinds[column] === "name") throw new UserError("cohortIdentifying", { column: name, limit: MAX_VALUES });
      if (name.length > MAX_CHARACTERS)
        throw new UserError("cohortTooLong", { row: headerRow + 1, limit: MAX_CHARACTERS });
      const attribute = attributes.get(name.toLowerCase()) ?? { name, values: new Map(), spellings: new Map() };
      attributes.set(name.toLowerCase(), attribute);
      return attribute;
    });
    if (attributes.size > MAX_ATTRIBUTES) throw new UserError("cohortTooWide", { limit: MAX_ATTRIBUTES });

    for (const [index, raw] of rows.entries()) {
      if (index <= headerRow) continue;
      const [cells, row] = [raw.map(normalizeText), index + 1];
      if (cells.some((cell, column) => cell && !header[column])) throw new UserError("cohortUnnamed", { row });
      const code = cells[idColumn];
      for (const [column, attribute] of columns.entries()) {
        if (attribute && code) recordValue(attribute, code, cells[column] ?? "", row);
        else if (attribute && cells[column]) throw new UserError("cohortNoId", { row });
      }
    }
  }
  if (!attributes.size) throw new UserError("cohortColumns");
  return [...attributes.values()];
}

function recordValue({ name, values, spellings }: Attribute, code: string, cell: string, row: number): void {
  if (cell.length > MAX_CHARACTERS) throw new UserError("cohortTooLong", { row, limit: MAX_CHARACTERS });
  const value = spellings.get(cell.toLowerCase()) ?? cell;
  if (value) spellings.set(value.toLowerCase(), value);
  if (spellings.size > MAX_VALUES) throw new UserError("cohortIdentifying", { column: name, limit: MAX_VALUES });
  if ((values.get(code) ?? value) !== value) throw new UserError("cohortRepeat", { row, column: name });
  values.set(code, value);
}
