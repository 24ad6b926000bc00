/** One row of a spreadsheet. */
export type Row = (string | number | null)[];
