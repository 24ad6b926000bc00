/** Converts a zero-based `index` to A, …, Z, AA, …, for reply keys and spreadsheet columns. */
export const toColumnLabel = (index: number): string =>
  (index < 26 ? "" : toColumnLabel(Math.floor(index / 26) - 1)) + String.fromCharCode(65 + (index % 26));
