import { Counter, Gauge, Registry } from "@prometheus-io/client";
import { db } from "#lib/platform/db/client";
import { Outcome, RunStatus } from "#lib/platform/db/generated/enums";

const FINISHED_RUN_WINDOW_MS = 86_400_000;

/** Reads metrics from the database, so that one scrape covers every worker. Labels hold only ids and enum values. */
export async function collectClusterMetrics(): Promise<Registry> {
  const [runs, statuses, outcomes, unindexedCount] = await Promise.all([
    db.run.findMany({
      where: {
        OR: [{ status: { not: "finished" } }, { finishedAt: { gt: new Date(Date.now() - FINISHED_RUN_WINDOW_MS) } }],
      },
    }),
    db.run.groupBy({ by: ["status"], _count: true }),
    db.applicant.groupBy({ by: ["outcome"], _count: true }),
    db.searchEntry.count({ where: { indexed: false } }),
  ]);
  const registry = new Registry();
  const defineMetric = (name: string, help: string, ...labelNames: string[]) => ({
    name: `mitjul_${name}`,
    help,
    labelNames,
    registers: [registry],
  });

  const byStatus = new Gauge(defineMetric("runs", "Runs, by status.", "status"));
  for (const status of Object.values(RunStatus))
    byStatus.set({ status }, statuses.find((row) => row.status === status)?._count ?? 0);
  const byOutcome = new Gauge(
    defineMetric("applicants", "Applicants, by the outcome of their newest result.", "outcome"),
  );
  for (const outcome of [...Object.values(Outcome), null])
    byOutcome.set({ outcome: outcome ?? "none" }, outcomes.find((row) => row.outcome === outcome)?._count ?? 0);
  new Gauge(defineMetric("search_backlog", "Applicants not yet in the search index.")).set(unindexedCount);

  // Counters are labelled by run, because a sum over all runs would decrease when a cycle is deleted.
  const size = new Gauge(defineMetric("run_applicants", "Applicants in a run.", "run"));
  const state = new Gauge(defineMetric("run_state", "1 for a run's status and problem.", "run", "status", "problem"));
  const done = new Counter(defineMetric("run_done_total", "Applicants that a run has finished.", "run"));
  const calls = new Counter(defineMetric("run_calls_total", "Model calls for its finished applicants.", "run"));
  const tokens = new Counter(defineMetric("run_tokens_total", "Their tokens. Prompt includes cached.", "run", "kind"));
  for (const { id: run, ...values } of runs) {
    size.set({ run }, values.total);
    state.set({ run, status: values.status, problem: values.problem ?? "none" }, 1);
    done.inc({ run }, values.done);
    calls.inc({ run }, values.calls);
    for (const kind of ["prompt", "cached", "output"] as const) {
      const count = values[`${kind}Tokens`];
      if (count !== null) tokens.inc({ run, kind }, Number(count));
    }
  }
  return registry;
}
