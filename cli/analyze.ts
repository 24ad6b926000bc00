import { hasMisalignedFlag } from "#engines/preprocess/preprocess-application";
import { analyzeToDirectory } from "#lib/features/analyze/analyze-to-directory";
import { UsageSummary } from "#lib/features/analyze/usage-summary";
import { UserError } from "#lib/platform/errors/user-error";
import { connectModel } from "#lib/platform/model/connect-model";
import { startTracing } from "#lib/platform/model/tracing";
import { readSettings } from "#lib/platform/settings/settings";
import { createOutageOptions, createProgressBar } from "./progress.ts";
import { readCycle, type TableFlags } from "./read-cycle.ts";

const MAX_LISTED_IDS = 10;

export async function runAnalyze(
  file: string,
  options: TableFlags & { out: string; wait: string; confirmAlignment?: boolean },
): Promise<void> {
  const settings = readSettings();
  const outageOptions = createOutageOptions(options.wait);
  const { applications, preprocess } = await readCycle(file, options);
  await using _tracing = await startTracing(settings);
  const model = connectModel(settings, outageOptions);
  console.error(
    model
      ? `Model: ${await model.server.resolveModelName()}`
      : "No LLM_BASE_URL: every part will be extracted, with no model.",
  );

  const usage = new UsageSummary();
  const blockedIds: string[] = [];
  using bar = createProgressBar();
  bar.start(applications.length, 0);
  await analyzeToDirectory(applications, {
    outputDirectory: options.out,
    model,
    preprocess,
    shouldSkip: (flags) => model !== undefined && !options.confirmAlignment && hasMisalignedFlag(flags),
    onAlignmentBlocked(id) {
      blockedIds.push(id);
      bar.increment();
    },
    onCall: (call) => usage.addCall(call),
    onApplicant(id, result) {
      usage.addApplicant(id, result);
      bar.increment();
    },
  });
  bar.stop();

  console.error(`Results are in ${options.out}.`);
  if (model) console.error(usage.format());
  if (blockedIds.length) {
    console.error(new UserError("heldApplicants", { count: blockedIds.length, ids: blockedIds.join(", ") }).message);
    process.exitCode = 1;
  }
  if (usage.failedIds.length)
    throw new UserError("partsFailed", {
      count: usage.failedIds.length,
      ids: usage.failedIds.slice(0, MAX_LISTED_IDS).join(", "),
    });
}
