import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { stringify } from "csv-stringify/sync";
import type { Application } from "#engines/essay/revision";

export interface TempDirectory extends Disposable {
  path: string;
  /** Writes a file, as CSV if `content` is rows, and returns its path. */
  write(name: string, content: string | Uint8Array | string[][]): string;
}

/** Creates a directory with mode 0700, which is deleted on disposal. */
export function createTempDirectory(): TempDirectory {
  const path = mkdtempSync(join(tmpdir(), "mitjul-test-"));
  return {
    path,
    write(name, content) {
      writeFileSync(join(path, name), Array.isArray(content) ? stringify(content) : content);
      return join(path, name);
    },
    [Symbol.dispose]: () => rmSync(path, { recursive: true, force: true, maxRetries: 5 }),
  };
}

/** Returns a table with a header and one row for each answer. */
export const toAnswerRows = (applications: Application[]): string[][] => [
  ["Applicant ID", "Name", "Role", "Question", "Answer"],
  ...applications.flatMap(({ id, name, role, answers }) =>
    answers.map(({ question, text }) => [id, name, role, question, text]),
  ),
];
