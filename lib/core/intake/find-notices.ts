import type { Application } from "#engines/essay/revision";
import { findColumnIndices, formatColumn, type Mapping } from "./mapping.ts";
import type { IntakeNotice } from "./notice.ts";
import type { ReadOptions } from "./options.ts";
import type { Sheet } from "./read-table.ts";

const MAX_LISTED = 12;

const formatList = (items: string[]): string =>
  items.slice(0, MAX_LISTED).join(", ") + (items.length > MAX_LISTED ? ", …" : "");
const quoteHeader = (header: string): string =>
  `“${header
    .slice(0, 40)
    .replace(/\p{Cc}/gu, " ")
    .toWellFormed()}”`;

interface Reading {
  sheets: Sheet[];
  tables: { sheet: Sheet; mapping: Mapping }[];
  applications: Application[];
  /** Questions, in cells, that turned out to be a form's fields. */
  fieldQuestions: string[];
  options: ReadOptions;
}

function findNameNotices({ tables, applications }: Reading): IntakeNotice[] {
  const ids = applications.filter(({ name }) => !name).map(({ id }) => id);
  if (!ids.length) return [];
  return ids.length === applications.length && tables.every(({ mapping }) => !findColumnIndices(mapping, "name").length)
    ? [{ code: "noNameColumn" }]
    : [{ code: "missingNames", values: { count: ids.length, ids: formatList(ids) } }];
}

export function findNotices(reading: Reading): IntakeNotice[] {
  const { sheets, tables, fieldQuestions, options } = reading;
  const rows = tables.flatMap(({ sheet: { name, rows, hiddenRows = [] }, mapping }) =>
    hiddenRows
      .filter((row) => row >= mapping.firstRow && rows[row]?.some(Boolean))
      .map((row) => (tables.length > 1 ? `${row + 1} (${name})` : String(row + 1))),
  );
  const listColumns = (select: (table: Reading["tables"][number]) => number[]): string[] =>
    tables.flatMap((table) =>
      select(table).map(
        (column) =>
          `${formatColumn(tables.length > 1 ? table.sheet.name : "", column)} ${quoteHeader(table.mapping.columns[column]?.header ?? "")}`,
      ),
    );
  const hiddenColumns = listColumns(({ sheet, mapping }) =>
    (sheet.hiddenColumns ?? []).filter(
      (column) => !["ignore", "personal"].includes(mapping.columns[column]?.use ?? "ignore"),
    ),
  );
  const lists: [IntakeNotice["code"], string[]][] = [
    [options.excludeHiddenRows ? "hiddenRowsExcluded" : "hiddenRows", rows],
    ["hiddenColumns", hiddenColumns],
    ["unreadProse", listColumns(({ mapping }) => mapping.unreadProse)],
    [options.keepFields ? "fieldsKept" : "fieldsSeparated", fieldQuestions.map(quoteHeader)],
  ];
  return [
    ...sheets
      .filter(({ isHidden, rows }) => isHidden && rows.length)
      .map(({ name }): IntakeNotice => ({ code: "hiddenSheet", values: { sheet: name } })),
    ...lists.flatMap(([code, items]) =>
      items.length ? { code, values: { count: items.length, list: formatList(items) } } : [],
    ),
    ...findNameNotices(reading),
  ];
}
