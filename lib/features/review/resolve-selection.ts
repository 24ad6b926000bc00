import { listAccessibleRoles } from "#lib/core/access/access-scope";
import { type Actor, authorize } from "#lib/core/access/permissions";
import { MAX_LINKED_IDS, type Selection } from "#lib/core/applicants/filter";
import { authorizeUnmasked } from "#lib/core/applicants/resolve-view";
import { buildSelectionFilter } from "#lib/core/applicants/select-applicants";
import { requireRound } from "#lib/core/rounds/round";
import { db } from "#lib/platform/db/client";

export interface ResolvedSelection {
  count: number;
  /** In list order. Undefined if `count` exceeds `MAX_LINKED_IDS`. */
  ids?: string[];
}

/** Returns the applicants that `selection` matches now, for a selection that extends beyond the page on screen. */
export async function resolveSelection(actor: Actor | undefined, selection: Selection): Promise<ResolvedSelection> {
  authorize(actor, "browse");
  authorizeUnmasked(actor);
  await listAccessibleRoles(actor, selection.cycleId);
  const where = buildSelectionFilter(actor, selection, await requireRound(selection.cycleId, selection.filter.round));
  const count = await db.roundEntry.count({ where });
  if (count > MAX_LINKED_IDS) return { count };
  const entries = await db.roundEntry.findMany({ where, orderBy: { position: "asc" }, select: { applicantId: true } });
  return { count, ids: entries.map(({ applicantId }) => applicantId) };
}
