import type { Language } from "#engines/essay/language";
import { type Actor, authorize } from "#lib/core/access/permissions";
import { diagnoseServers, type ServerReport } from "#lib/platform/model/diagnose-servers";
import { listLiveWorkers } from "./presence.ts";

export async function getWorkload(
  actor: Actor | undefined,
): Promise<Record<"workers" | "applicants" | "calls", number>> {
  authorize(actor, "operate");
  const workers = await listLiveWorkers();
  const sumField = (field: "applicants" | "calls"): number =>
    workers.reduce((total, worker) => total + worker[field], 0);
  return { workers: workers.length, applicants: sumField("applicants"), calls: sumField("calls") };
}

export async function getServerReports(actor: Actor | undefined, locale: Language): Promise<ServerReport[]> {
  authorize(actor, "operate");
  return diagnoseServers(locale);
}
