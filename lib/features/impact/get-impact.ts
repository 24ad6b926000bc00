import { listAccessibleRoles } from "#lib/core/access/access-scope";
import { type Actor, authorize } from "#lib/core/access/permissions";
import { countEntries } from "#lib/core/applicants/count-applicants";
import type { Filter } from "#lib/core/applicants/filter";
import { writeDeduplicatedAuditEvent } from "#lib/core/audit/audit";
import { APPLICANT_CHOICES } from "#lib/core/rounds/choices";
import { requireRound } from "#lib/core/rounds/round";
import { db } from "#lib/platform/db/client";
import { requireFound } from "#lib/platform/errors/require-found";
import { SUGGESTIONS } from "./record-outcomes.ts";
import { type ImpactMetrics, loadImpactMetrics } from "./snapshot.ts";

/** `attributes` is empty if no cohort data has been imported. */
export interface ImpactReport extends ImpactMetrics {
  decided: number;
  /** Metrics for the closed screening cases that had a suggestion. Undefined if there are none. */
  suggestions?: ImpactMetrics & { total: number; overruled: number };
}

const EMPTY_METRICS: ImpactMetrics = { pendingCount: 0, attributes: [] };

export async function getImpact(
  actor: Actor | undefined,
  cycleId: string,
  { round: roundKey, role }: Pick<Filter, "round" | "role">,
): Promise<ImpactReport> {
  authorize(actor, "seeCohorts");
  const roles = await listAccessibleRoles(actor, cycleId);
  if (role) requireFound(roles.find(({ id }) => id === role));
  const round = await requireRound(cycleId, roundKey);
  const metrics = await loadImpactMetrics(cycleId, role);
  if (metrics)
    await writeDeduplicatedAuditEvent(actor, "viewed", "impact", {
      cycleId,
      detail: { round: round.key, roleId: role ?? null },
    });
  return {
    ...(metrics?.get(round.key) ?? EMPTY_METRICS),
    decided: await countEntries(round.id, role ? [role] : roles.map(({ id }) => id), {
      choice: { notIn: APPLICANT_CHOICES },
    }),
    suggestions: round.isFirst ? await assessSuggestions(cycleId, role, metrics?.get(SUGGESTIONS)) : undefined,
  };
}

async function assessSuggestions(
  cycleId: string,
  roleId?: string,
  metrics = EMPTY_METRICS,
): Promise<ImpactReport["suggestions"]> {
  const where = { applicant: { cycleId, roleId }, suggestion: { not: null } };
  const total = await db.screeningCase.count({ where });
  if (!total) return undefined;
  const followedCount = await db.screeningCase.count({
    where: { ...where, choice: { equals: db.screeningCase.fields.suggestion } },
  });
  return { total, overruled: total - followedCount, ...metrics };
}
