import { readFile } from "node:fs/promises";
import { MASK } from "#engines/essay/mask";
import type { Revision } from "#engines/essay/revision";
import { type Result, resultSchema } from "#engines/result/result";
import { handleMissingFile } from "./file-journal.ts";

/** Returns the result at `path` if its text equals that of `revision`, ignoring masks. */
export async function readPreviousResult(path: string, revision: Revision): Promise<Result | undefined> {
  const previous = parseResult(await readFile(path, "utf8").catch(handleMissingFile));
  return previous && hasSameText(previous, revision) ? previous : undefined;
}

function parseResult(json: string): Result | undefined {
  try {
    return resultSchema.parse(JSON.parse(json));
  } catch {
    // A missing or invalid file is overwritten.
    return undefined;
  }
}

function hasSameText(previous: Result, { role, answers }: Revision): boolean {
  const isMaskedCopy = (masked: string, text: string): boolean =>
    masked.length === text.length && masked.split("").every((unit, index) => unit === MASK || unit === text[index]);
  return (
    previous.role === role &&
    previous.answers.length === answers.length &&
    answers.every(({ question, text }, index) => {
      const other = previous.answers[index];
      return other?.question === question && isMaskedCopy(other.text, text);
    })
  );
}
