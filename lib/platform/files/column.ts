import type { Row } from "./row.ts";

export type Column<T> = [header: string, getCell: (record: T) => Row[number]];

/** Yields the header row, then one row for each of `records`. */
export async function* generateRows<T>(columns: Column<T>[], records: AsyncIterable<T>): AsyncGenerator<Row> {
  yield columns.map(([header]) => header);
  for await (const record of records) yield columns.map(([, getCell]) => getCell(record));
}
