import { UserError } from "#lib/platform/errors/user-error";

/** These are above the size of 73,000 applicants with five 1,000-character Korean answers. */
export const LIMITS = {
  /** Of a file, and of a workbook once unzipped. */
  fileBytes: 1_500_000_000,
  rows: 1_100_000,
  columns: 1000,
  cells: 30_000_000,
  applicants: 200_000,
  roles: 10_000,
  answers: 50,
  answerCharacters: 100_000,
  idCharacters: 64,
  labelCharacters: 200,
};

export const createTooLargeError = (bytes: number): UserError =>
  new UserError("fileTooLarge", { megabytes: bytes / 1e6 });

export function checkExtent(rows: number, columns: number): void {
  if (rows > LIMITS.rows || columns > LIMITS.columns || rows * columns > LIMITS.cells)
    throw new UserError("tableTooLarge", { rows, columns });
}
