import { z } from "zod";
import { METRICS } from "#engines/quality/metrics";
import { READING_STAGE_NAMES } from "#engines/result/stages";
import { readConfiguration } from "#lib/features/quality/configuration";
import { formatMetric, METRIC_NAMES, type Report } from "#lib/features/quality/report";
import { messages } from "#lib/platform/i18n/messages";
import { startTracing } from "#lib/platform/model/tracing";
import { readSettings } from "#lib/platform/settings/settings";
import { initializeDatabase } from "./initialize-database.ts";
import { parseOptions } from "./parse-options.ts";
import { createOutageOptions, createProgressBar } from "./progress.ts";

const thresholdsSchema = z
  .array(
    z
      .string()
      .transform((input) => input.split("="))
      .pipe(
        z.tuple(
          [
            z.enum(METRIC_NAMES, `must name one of: ${METRIC_NAMES.join(", ")}`),
            z
              .string()
              .regex(/^\d*\.?\d+$/, "must be FIGURE=NUMBER, such as consistency=0.8")
              .transform(Number),
          ],
          "must be FIGURE=NUMBER, such as consistency=0.8",
        ),
      )
      .refine(
        ([figure, limit]) => limit <= 1 || METRICS[figure] === "cost",
        "a share runs from 0 to 1: write 5% as 0.05",
      ),
  )
  .default([]);

const optionsSchema = z.object({
  judge: z.string().optional(),
  repeats: z.coerce.number("must be a number").int().min(1).max(20),
  engines: z
    .array(z.enum(READING_STAGE_NAMES, `must be among: ${READING_STAGE_NAMES.join(", ")}`))
    .default(READING_STAGE_NAMES),
  min: thresholdsSchema,
  max: thresholdsSchema,
  wait: z.string(),
  json: z.boolean().optional(),
});

export async function runEval(dataset: string, files: string[], input: unknown): Promise<void> {
  const options = parseOptions(optionsSchema, input);
  const outageOptions = createOutageOptions(options.wait);
  // With one file, the baseline is the current settings.
  const arms = await Promise.all([undefined, ...files].slice(-2).map((file) => readConfiguration(file, outageOptions)));
  const judge = options.judge ? await readConfiguration(options.judge, outageOptions) : arms[0];
  await initializeDatabase();
  await using _tracing = await startTracing(readSettings());
  const { runExperiment } = await import("#lib/features/quality/experiment");
  const { db } = await import("#lib/platform/db/client");
  await using _connection = { [Symbol.asyncDispose]: () => db.$disconnect() };
  using bar = createProgressBar();
  const report = await runExperiment({
    ...options,
    dataset: dataset.normalize("NFC"),
    arms,
    judge: { ...(judge as (typeof arms)[number]).model, promptOverrides: undefined },
    gates: (["min", "max"] as const).flatMap((bound) =>
      options[bound].map(([figure, limit]) => ({ figure, bound, limit })),
    ),
    onProgress: (done, total) => (done ? bar.update(done) : bar.start(total, 0)),
  });
  bar.stop();
  console.log(options.json ? JSON.stringify(report) : formatReport(report));
  if (report.gates.some(({ met }) => !met)) process.exitCode = 1;
}

function formatReport({ applicants, repeats, judge, arms, gates }: Report): string {
  const { bases } = messages.en.experiment;
  const rows = [
    ["", ...arms.map(({ name }) => name)],
    ...(["model", "prompts", "effort", "itemsPerCall", "verify"] as const).map((setting) => [
      setting,
      ...arms.map((arm) => String(arm[setting] ?? "all")),
    ]),
    ...[...Map.groupBy(METRIC_NAMES, (name) => METRICS[name])].flatMap(([basis, names]) => [
      [`\n${bases[basis].replace("{judge}", () => judge)}`],
      ...names.map((name) => [`  ${name}`, ...arms.map(({ figures }) => formatMetric(name, figures[name]))]),
    ]),
  ];
  const getColumnWidth = (column: number): number =>
    Math.max(...rows.map((row) => (row.length > 1 ? (row[column]?.length ?? 0) : 0)));
  return [
    `Applicants: ${applicants}. Repeats: ${repeats}.`,
    ...rows.map((row) =>
      row
        .map((cell, column) => cell.padEnd(getColumnWidth(column) + 3))
        .join("")
        .trimEnd(),
    ),
    ...gates.map(({ figure, bound, limit, met }) => `${met ? "Met" : "NOT MET"}: --${bound} ${figure}=${limit}`),
  ].join("\n");
}
