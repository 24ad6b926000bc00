import { once } from "node:events";
import { z } from "zod";
import {
  checkStandaloneClaim,
  checkStandaloneQuestions,
  QUESTION_BATCH_SIZE,
} from "#engines/pipeline/standalone-checks";
import { readJsonLines } from "#lib/core/intake/read-json-lines";
import { UserError } from "#lib/platform/errors/user-error";
import { connectModel } from "#lib/platform/model/connect-model";
import { readSettings } from "#lib/platform/settings/settings";

const OUTAGE_TIMEOUT_MS = 120_000;
const CLAIM_BATCH_SIZE = 64;

export async function runCheck(inputKind: "claims" | "questions", file: string): Promise<void> {
  const settings = readSettings();
  const model = connectModel(settings, { outageTimeoutMs: OUTAGE_TIMEOUT_MS });
  let uncheckedCount = 0;

  async function printVerdicts<T>(
    lines: T[],
    batchSize: number,
    checkBatch: (batch: T[]) => Promise<{ unchecked?: true }[]>,
  ): Promise<void> {
    for (let start = 0; start < lines.length; start += batchSize) {
      for (const verdict of await checkBatch(lines.slice(start, start + batchSize))) {
        if (verdict.unchecked) uncheckedCount++;
        if (!process.stdout.write(`${JSON.stringify(verdict)}\n`)) await once(process.stdout, "drain");
      }
    }
  }

  if (inputKind === "claims") {
    const claims = readJsonLines(file, z.object({ source: z.string(), claim: z.string() }));
    await printVerdicts(claims, CLAIM_BATCH_SIZE, (batch) =>
      Promise.all(batch.map((line) => checkStandaloneClaim(line, model))),
    );
  } else {
    const questions = readJsonLines(file, z.object({ text: z.string() }));
    await printVerdicts(questions, QUESTION_BATCH_SIZE, (batch) =>
      checkStandaloneQuestions(
        batch.map(({ text }) => text),
        model,
      ),
    );
  }
  if (uncheckedCount) throw new UserError("linesUnchecked", { count: uncheckedCount });
}
