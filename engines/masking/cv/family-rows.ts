import { IS_NAME_LABEL, IS_OTHER_LABEL, IS_PERSONAL_LABEL, IS_RELATION } from "./labels.ts";
import type { Cell, Row } from "./rows.ts";

/** A row that matches belongs to the next table, of jobs or schools, even where that has no heading. */
const DATE_RANGE = /\d{4}[./년 ]{0,2}\d{0,2}[.월]? ?[~-] ?(?:\d{4}|현재|재직|present)/i;

const isLabel = ({ text }: Cell): boolean => IS_OTHER_LABEL.test(text) || IS_PERSONAL_LABEL.test(text);

const isFamilyHeader = ({ cells }: Row): boolean =>
  cells.some(({ text }) => /^(?:관 *계|가족 ?관계|relation(?:ship)?)$/i.test(text)) &&
  cells.some(({ text }) => IS_NAME_LABEL.test(text) || /^(?:직 *업|연 *령|나 *이|age|occupation)$/i.test(text));

/** The rows that describe a relative: under a family heading or header row, or opening with a relation. */
export function findFamilyRows(rows: Row[]): Set<Row> {
  const familyRows = new Set<Row>();
  let columnCount = 0;
  for (const row of rows) {
    const { cells, section, isHeading } = row;
    if (isFamilyHeader(row)) {
      columnCount = cells.length;
      continue;
    }
    const hasRelation = cells.slice(0, 2).some(({ text }) => IS_RELATION.test(text));
    if (!hasRelation && DATE_RANGE.test(row.text)) {
      columnCount = 0;
      continue;
    }
    // A cell that is merged down the table is in its first row only.
    const continuesTable = cells.length > 1 && Math.abs(cells.length - columnCount) <= 1 && !isLabel(cells[0] as Cell);
    const isListed =
      section === "family" && !isHeading && (hasRelation || cells.length > 1 || /\d ?[남녀세]/.test(row.text));
    const opensWithRelation = hasRelation && (cells.length > 2 || /^\S{1,8} ?:/.test(row.text));
    if (columnCount && (hasRelation || continuesTable)) familyRows.add(row);
    else if ((isListed && (hasRelation || !isLabel(cells[0] as Cell))) || opensWithRelation) familyRows.add(row);
    else columnCount = 0;
  }
  return familyRows;
}
