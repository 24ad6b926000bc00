// Measures bulk decisions, exports and storage size.

import type { Filter } from "#lib/core/applicants/filter";
import type { DecisionPreview } from "#lib/features/decisions/preview-decision";
import type { Choice } from "#lib/platform/db/generated/enums";
import type { Deployment } from "./deployment.ts";
import type { Cycle } from "./import.ts";
import { logProgress, measureSeconds, toTwoDecimals } from "./measure.ts";
import { readMemoryMegabytes } from "./processes.ts";

const SAMPLE_INTERVAL_MS = 20;
const REPORTED_TABLE_COUNT = 6;

export async function decideByFilter(
  { admin }: Deployment,
  cycle: Cycle,
  filter: Partial<Filter>,
  choice: Choice,
): Promise<void> {
  const selection = { cycleId: cycle.id, filter: { round: "documents", ...filter } };
  const { total: expected } = await admin.callAction<DecisionPreview>(cycle.path, "previewDecisionAction", selection);
  await admin.callAction(cycle.path, "decideApplicantsAction", {
    selection,
    expected,
    choice,
    reason: "일괄 결정",
    override: false,
  });
}

export async function measureDecision(deployment: Deployment, cycle: Cycle): Promise<object> {
  logProgress("deciding on everyone");
  const [seconds] = await measureSeconds(() => decideByFilter(deployment, cycle, {}, "hold"));
  return { decideSeconds: toTwoDecimals(seconds) };
}

export async function measureExports({ admin, pids }: Deployment, cycle: Cycle): Promise<object> {
  const metrics: Record<string, object> = {};
  for (const format of ["csv", "xlsx"]) {
    for (const table of ["decisions", "ratings"]) {
      logProgress(`exporting ${table}.${format}`);
      const before = readMemoryMegabytes(pids.web, "VmRSS");
      let [peak, bytes] = [before, 0];
      using _sampling = setInterval(() => {
        peak = Math.max(peak, readMemoryMegabytes(pids.web, "VmRSS"));
      }, SAMPLE_INTERVAL_MS);
      const [seconds] = await measureSeconds(async () => {
        const { body } = await admin.send(`/api${cycle.path}/export?${new URLSearchParams({ table, format })}`);
        for await (const chunk of body ?? []) bytes += chunk.length;
      });
      metrics[`${table}.${format}`] = {
        seconds: toTwoDecimals(seconds),
        megabytes: toTwoDecimals(bytes / 1e6),
        webRssGrowthMegabytes: Math.round(peak - before),
      };
    }
  }
  return metrics;
}

/** Measures every table, including its indexes and dead rows. */
export async function measureStorage({ db }: Deployment, { applicants }: Cycle): Promise<object> {
  const { rows } = await db.query(
    "SELECT relname, pg_total_relation_size(relid)::float / $1 AS bytes FROM pg_stat_user_tables ORDER BY bytes DESC",
    [applicants],
  );
  return {
    bytesPerApplicant: Math.round(rows.reduce((sum, { bytes }) => sum + bytes, 0)),
    bytesPerApplicantByTable: Object.fromEntries(
      rows.slice(0, REPORTED_TABLE_COUNT).map(({ relname, bytes }) => [relname, Math.round(bytes)]),
    ),
  };
}
