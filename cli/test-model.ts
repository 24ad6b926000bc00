import { z } from "zod";
import { describeReport, type ReportDescription } from "#lib/features/model-test/describe-report";
import { countFailures, DEFAULT_CYCLE_SIZE, estimateCycleHours, MAX_CYCLE_SIZE } from "#lib/features/model-test/report";
import { runModelTest } from "#lib/features/model-test/run-model-test";
import { readSettings } from "#lib/platform/settings/settings";
import { parseOptions } from "./parse-options.ts";
import { createOutageOptions, createProgressBar } from "./progress.ts";

const SIZE_RULE = `must be a whole number from 1 to ${MAX_CYCLE_SIZE}`;
const PHASE_UNITS = { claims: "claims", questions: "batches of questions", samples: "applicants" };

const optionsSchema = z.object({
  applicants: z.coerce
    .number(SIZE_RULE)
    .int(SIZE_RULE)
    .min(1, SIZE_RULE)
    .max(MAX_CYCLE_SIZE, SIZE_RULE)
    .default(DEFAULT_CYCLE_SIZE),
  wait: z.string(),
  json: z.boolean().optional(),
});

export async function runTestModel(input: unknown): Promise<void> {
  const { applicants: applicantCount, wait, json } = parseOptions(optionsSchema, input);
  using bar = createProgressBar();
  const report = await runModelTest(readSettings(), {
    ...createOutageOptions(wait),
    onProgress({ phase, done, total }) {
      if (done) return bar.update(done);
      bar.stop();
      bar.start(total, 0, { unit: PHASE_UNITS[phase] });
    },
  });
  bar.stop();
  const estimate = { applicantCount, hours: estimateCycleHours(report, applicantCount) };
  console.log(
    json ? JSON.stringify({ ...report, estimate }) : formatDescription(describeReport(report, applicantCount, "en")),
  );
  if (countFailures(report)) process.exitCode = 1;
}

const formatDescription = ({ source, warnings, metrics }: ReportDescription): string =>
  [
    ...warnings.map((warning) => `Warning: ${warning}`),
    source,
    ...metrics.map(({ label, value, detail }) => `${label}: ${value}\n  ${detail}`),
  ].join("\n\n");
