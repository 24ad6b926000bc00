import { basename } from "node:path";
import type { Application } from "#engines/essay/revision";
import { resolveName, toApplication } from "#lib/features/imports/cv/cv";
import { readCvs } from "#lib/features/imports/cv/read-cvs";
import { UserError } from "#lib/platform/errors/user-error";

/**
 * Returns one application per CV in `file`, as an import would create it. Reports uncertain names and unreadable ZIP
 * entries on stderr; the latter set the exit code. Throws if `file` itself cannot be read.
 * With `isMasked`, a readable file is identified by its index, because its name may be the applicant's.
 */
export async function readCvApplicants(file: string, isMasked: boolean): Promise<Application[]> {
  const { cvs, refused } = await readCvs([{ name: basename(file), path: file }]);
  for (const { file: entry, problem } of refused) {
    const error = new UserError(problem.code, problem.values);
    if (entry === basename(file).normalize("NFC")) throw error;
    console.error(`${JSON.stringify(entry)}: ${error.message}`);
    process.exitCode = 1;
  }
  return cvs.map((cv, index) => {
    const resolved = resolveName(cv);
    const candidates = resolved.candidates.map((name) => JSON.stringify(name)).join(", ");
    const label = isMasked ? `CV ${index + 1}` : JSON.stringify(cv.file);
    if (!resolved.name) console.error(`${label}: No name was found, so no name is masked.`);
    else if (!resolved.isCertain)
      console.error(`${label}: The name is uncertain.${isMasked ? "" : ` Candidates: ${candidates}.`}`);
    return toApplication(cv, resolved);
  });
}
