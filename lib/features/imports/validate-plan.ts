import { LIMITS } from "#lib/core/intake/limits";
import { assertNoActiveRun } from "#lib/features/runs/assert-no-active-run";
import type { Prisma } from "#lib/platform/db/generated/client";
import { UserError } from "#lib/platform/errors/user-error";
import type { ImportPlan, ImportPolicy } from "./plan-import.ts";

/** Throws a `UserError` if the plan exceeds a limit, differs from its preview, lacks a choice, or replaces an applicant during a run. */
export async function assertPlanIsValid(
  tx: Prisma.TransactionClient,
  cycleId: string,
  { rows }: ImportPlan,
  { replacesWhole, previewedDifferenceCount }: ImportPolicy,
): Promise<void> {
  const { added = [], replaced = [], undecided = [] } = Object.groupBy(rows, ({ outcome }) => outcome);
  if ((await tx.applicant.count({ where: { cycleId } })) + added.length > LIMITS.applicants)
    throw new UserError("cycleFull", { limit: LIMITS.applicants });

  const differenceCount = rows.filter(({ match, outcome }) => "stored" in match && outcome !== "identical").length;
  if (differenceCount > (previewedDifferenceCount ?? differenceCount)) throw new UserError("previewOutdated");

  const conflicts = replacesWhole ? [] : undecided.filter(({ match }) => match.kind === "otherName");
  const blocking = conflicts.length ? conflicts : undecided;
  if (blocking.length) {
    const ids = blocking.slice(0, 10).map(({ match }) => match.row.id);
    const code = conflicts.length ? "nameConflicts" : "changedApplicants";
    throw new UserError(code, { count: blocking.length, ids: ids.join(", ") });
  }
  const overLimit = replaced.find(({ application }) => application.answers.length > LIMITS.answers);
  if (overLimit) throw new UserError("tooManyMergedAnswers", { id: overLimit.match.row.id, limit: LIMITS.answers });
  if (replaced.length) await assertNoActiveRun(tx, cycleId);
}
