import { findHeaderRow, TITLE_ROWS } from "./header.ts";
import { classifyHeader } from "./header-kind.ts";

/** Returns the index of the id column, else of a serial number column, else -1. */
export function findIdColumn(headers: string[]): number {
  const kinds = headers.map(classifyHeader);
  return kinds.indexOf(kinds.includes("id") ? "id" : "serial");
}

/**
 * Returns the index of the header row in a table of values by applicant id, or -1. Only a row with an id column
 * qualifies; otherwise a value such as "A" could be detected as an answer column's heading.
 */
export function findIdHeaderRow(rows: string[][]): number {
  const candidates = rows.slice(0, TITLE_ROWS).map((row) => (findIdColumn(row) < 0 ? [] : row));
  const index = findHeaderRow(candidates);
  return candidates[index]?.length ? index : -1;
}
