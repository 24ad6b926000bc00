import { z } from "zod";
import { METRICS, type MetricName } from "#engines/quality/metrics";

const metricSchema = z.object({
  /** The mean over all repeats. `low` and `high` are the minimum and maximum of the per-repeat values. */
  value: z.number(),
  low: z.number(),
  high: z.number(),
  /** The sample size of one repeat. Repeats reuse the same essays, so they do not increase it. */
  count: z.number(),
});
export type Metric = z.infer<typeof metricSchema>;

export const METRIC_NAMES = Object.keys(METRICS) as MetricName[];

const armSchema = z.object({
  name: z.string(),
  model: z.string(),
  prompts: z.string(),
  effort: z.string(),
  itemsPerCall: z.int().nullable(),
  verify: z.boolean(),
  /** A metric with a sample size of 0 is omitted. */
  figures: z.partialRecord(z.enum(METRIC_NAMES), metricSchema),
});
export type ArmReport = z.infer<typeof armSchema>;

/** The report that `mitjul eval` stores and prints. It contains no applicant data. */
export const reportSchema = z.object({
  applicants: z.int(),
  repeats: z.int(),
  engines: z.array(z.string()),
  judge: z.string(),
  arms: z.array(armSchema),
  /** Thresholds, evaluated on the last configuration. */
  gates: z.array(
    z.object({ figure: z.enum(METRIC_NAMES), bound: z.enum(["min", "max"]), limit: z.number(), met: z.boolean() }),
  ),
});
export type Report = z.infer<typeof reportSchema>;

/** Formats a ratio as a percentage with its sample size, and a per-applicant cost as a decimal. */
export function formatMetric(name: MetricName, metric: Metric | undefined): string {
  if (!metric) return "–";
  const isCost = METRICS[name] === "cost";
  const { format } = new Intl.NumberFormat("en", { style: isCost ? "decimal" : "percent", maximumFractionDigits: 1 });
  const range = metric.low < metric.high ? ` (${format(metric.low)}–${format(metric.high)})` : "";
  return `${format(metric.value)}${range}${isCost ? "" : `, n=${metric.count}`}`;
}
