import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { createEssayView } from "#engines/essay/essay";
import type { Application } from "#engines/essay/revision";
import type { Model } from "#engines/model/batch-completer";
import { ModelServerError } from "#engines/model/errors";
import type { Call } from "#engines/model/journal";
import { analyzeApplicant } from "#engines/pipeline/analyze-applicant";
import { mergePreviousParts } from "#engines/pipeline/merge-previous-parts";
import type { Flag } from "#engines/preprocess/flags/flag";
import type { PreprocessedApplication } from "#engines/preprocess/preprocess-application";
import { getOutcome } from "#engines/result/part";
import { buildResult, type Result } from "#engines/result/result";
import { defaultTalentModel } from "#engines/talent/talent-model";
import { writeFileAtomically } from "#lib/platform/files/atomic-write";
import { createFileNames } from "#lib/platform/files/file-names";
import { log } from "#lib/platform/logging/log";
import { forEachWithConcurrency } from "#lib/platform/model/for-each-with-concurrency";
import { createFileJournal } from "./file-journal.ts";
import { readPreviousResult } from "./previous-result.ts";

export interface DirectoryRunOptions {
  outputDirectory: string;
  model: Model | undefined;
  preprocess(index: number): PreprocessedApplication;
  /** Returns true if an applicant with `flags` must not be analysed. */
  shouldSkip(flags: Flag[]): boolean;
  onAlignmentBlocked(id: string): void;
  onCall(call: Call): void;
  /** `result` is undefined if the analysis threw. */
  onApplicant(id: string, result?: Result): void;
}

/** Writes each applicant's result as it finishes. Throws only on a `ModelServerError` or a file system error. */
export async function analyzeToDirectory(applications: Application[], options: DirectoryRunOptions): Promise<void> {
  await mkdir(join(options.outputDirectory, ".journal"), { recursive: true, mode: 0o700 });
  const names = createFileNames(applications.map(({ id }) => id));
  await forEachWithConcurrency(applications, options.model, async ({ id }, index) => {
    try {
      const preprocessed = options.preprocess(index);
      if (options.shouldSkip(preprocessed.flags)) options.onAlignmentBlocked(id);
      else options.onApplicant(id, await analyzeToFile(id, preprocessed, names[index] as string, options));
    } catch (error) {
      if (error instanceof ModelServerError || (error instanceof Error && "syscall" in error)) throw error;
      log.error({ error, applicant: id }, "analysis failed");
      options.onApplicant(id);
    }
  });
}

async function analyzeToFile(
  id: string,
  { revision: currentRevision, flags }: PreprocessedApplication,
  name: string,
  { outputDirectory, model, onCall }: DirectoryRunOptions,
): Promise<Result> {
  const path = join(outputDirectory, `${name}.json`);
  const previous = await readPreviousResult(path, currentRevision);
  // An unset LLM_BASE_URL must not replace model output with extracts.
  if (previous && !model && getOutcome(previous) !== "extract") return previous;
  // Journal keys include the previous result's revision hash, which may have covered its masks.
  const revision = { ...currentRevision, hash: previous?.revision ?? currentRevision.hash };
  const file = createFileJournal(join(outputDirectory, ".journal", `${name}.jsonl`));
  const journal = { ...file, append: (call: Call) => file.append(call).then(() => onCall(call)) };
  const analysis = await analyzeApplicant(revision, { talent: defaultTalentModel, model, journal });
  const current = buildResult(id, createEssayView(revision, "masked"), analysis, flags);
  // Earlier parts quote the text, so they are kept only if it is masked in the same way.
  const hasSameView = previous && isDeepStrictEqual(previous.answers, current.answers);
  const result = hasSameView ? mergePreviousParts(current, previous, defaultTalentModel) : current;
  await writeFileAtomically(path, `${JSON.stringify(result, null, 2)}\n`);
  return result;
}
