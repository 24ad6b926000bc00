import { z } from "zod";
import { listAccessibleRoles } from "#lib/core/access/access-scope";
import { type Actor, authorize } from "#lib/core/access/permissions";
import { selectionSchema } from "#lib/core/applicants/filter";
import { lockCycle } from "#lib/core/applicants/lock-cycle";
import { buildSelectionFilter } from "#lib/core/applicants/select-applicants";
import { writeAuditEvent } from "#lib/core/audit/audit";
import { loadActors } from "#lib/core/auth/auth";
import { lockOpenRound, requireRound } from "#lib/core/rounds/round";
import { lockEntries, syncEntries } from "#lib/core/rounds/sync-entries";
import { db } from "#lib/platform/db/client";
import type { AssignmentStatus, Prisma } from "#lib/platform/db/generated/client";
import { UserError } from "#lib/platform/errors/user-error";
import { type AssignmentDemand, balanceAssignments } from "./balance-assignments.ts";

export const assignSchema = z.object({
  selection: selectionSchema,
  readerIds: z.array(z.string()).min(1).max(5000),
  /**
   * `readersEach` adds reviewers until each applicant has that many. `from` reassigns that reviewer's unsubmitted
   * scorecards.
   */
  plan: z.union([z.object({ readersEach: z.int().min(1).max(10) }), z.object({ from: z.string() })]),
});

export type AssignmentRequest = z.infer<typeof assignSchema>;

export interface AssignmentCounts {
  assigned: number;
  /** The number of applicants with too few eligible reviewers. A reassignment leaves those with their current one. */
  understaffedCount: number;
  /** The number of selected applicants who were skipped, because they were declined, withdrew or did not show up. */
  endedCount: number;
}

const UNSUBMITTED_STATUSES: AssignmentStatus[] = ["pending", "orphaned"];
/** The statuses that count towards an applicant's number of reviewers and a reviewer's load. */
const STAFFED_STATUSES: (AssignmentStatus | null)[] = ["pending", "submitted", "outdated"];

/** Returns each entry's demand, and the current load of each of `reviewers`. */
async function readDemands(
  tx: Prisma.TransactionClient,
  { id: roundId, cycleId }: { id: string; cycleId: string },
  entries: { applicantId: string; companyId: string }[],
  reviewers: Actor[],
  plan: AssignmentRequest["plan"],
): Promise<{ demands: AssignmentDemand[]; loads: Map<string, number> }> {
  const assignments = await tx.assignment.findMany({
    where: {
      OR: [
        { roundId, status: { not: null } },
        { round: { cycleId }, conflict: { not: null } },
      ],
    },
    select: { applicantId: true, reviewerId: true, status: true },
  });
  const reviewersById = new Map(reviewers.map((reviewer) => [reviewer.id, reviewer]));
  const loads = new Map(reviewers.map(({ id }) => [id, 0]));
  for (const { reviewerId, status } of assignments)
    if (STAFFED_STATUSES.includes(status) && loads.has(reviewerId))
      loads.set(reviewerId, (loads.get(reviewerId) ?? 0) + 1);

  const assignmentsByApplicant = Map.groupBy(assignments, ({ applicantId }) => applicantId);
  const demands = entries.map(({ applicantId, companyId }): AssignmentDemand => {
    const existing = assignmentsByApplicant.get(applicantId) ?? [];
    const staffedCount = existing.filter(({ status }) => STAFFED_STATUSES.includes(status)).length;
    return {
      requiredCount: "readersEach" in plan ? plan.readersEach - staffedCount : 1,
      isEligible(reviewerId) {
        const { role, companyIds } = reviewersById.get(reviewerId) as Actor;
        return (
          !existing.some((assignment) => assignment.reviewerId === reviewerId) &&
          (role !== "recruiter" || companyIds.includes(companyId))
        );
      },
    };
  });
  return { demands, loads };
}

export async function assignReaders(
  actor: Actor | undefined,
  { selection, readerIds, plan }: AssignmentRequest,
): Promise<AssignmentCounts> {
  authorize(actor, "assign");
  const { cycleId } = selection;
  const companyIds = new Map((await listAccessibleRoles(actor, cycleId)).map(({ id, companyId }) => [id, companyId]));
  const reviewers = await loadActors(readerIds);
  const fromId = "from" in plan ? plan.from : undefined;

  return db.$transaction(async (tx) => {
    await lockCycle(tx, cycleId);
    const round = await requireRound(cycleId, selection.filter.round, tx);
    if (round.kind === "assessment") throw new UserError("roundHasNoScorecards");
    await lockOpenRound(tx, round.id);
    const isHandedOver = { assignments: { some: { reviewerId: fromId, status: { in: UNSUBMITTED_STATUSES } } } };
    const selected = await tx.roundEntry.findMany({
      where: { AND: [buildSelectionFilter(actor, selection, round), fromId ? isHandedOver : {}] },
      select: { applicantId: true, roleId: true, hasEnded: true },
      orderBy: { position: "asc" },
    });
    const entries = selected
      .filter(({ hasEnded }) => !hasEnded)
      .map((entry) => ({ ...entry, companyId: companyIds.get(entry.roleId) ?? "" }));
    await lockEntries(
      tx,
      entries.map(({ applicantId }) => applicantId),
    );
    const { demands, loads } = await readDemands(tx, round, entries, reviewers, plan);
    const reviewerIdsByEntry = balanceAssignments(demands, loads);
    const rows = entries.flatMap(({ applicantId, roleId }, index) =>
      (reviewerIdsByEntry[index] ?? []).map((reviewerId) => ({ applicantId, roleId, reviewerId })),
    );
    const applicantIds = [...new Set(rows.map(({ applicantId }) => applicantId))];

    // A replaced reviewer keeps their draft, in case the applicant is assigned to them again.
    await tx.$executeRaw`
      UPDATE "Assignment" SET "assignedAt" = NULL
      WHERE "applicantId" = ANY(${applicantIds}::uuid[]) AND "roundId" = ${round.id}::uuid
        AND (status = 'pending' AND "reviewerId" = ${fromId ?? null}
          OR status = 'orphaned' AND "reviewerId" = coalesce(${fromId ?? null}, "reviewerId"))`;
    // The status is preset, so that `syncEntries` does not write each row a second time.
    const assigned = await tx.$executeRaw`
      INSERT INTO "Assignment" ("applicantId", "roundId", "reviewerId", "roleId", "assignedAt", status)
      SELECT "applicantId", ${round.id}::uuid, "reviewerId", "roleId", now(), 'pending'
      FROM json_populate_recordset(NULL::"Assignment", ${JSON.stringify(rows)}::json)
      ON CONFLICT ("applicantId", "roundId", "reviewerId") DO UPDATE SET "assignedAt" = now()`;
    await syncEntries(tx, cycleId, applicantIds);
    const personIds = [...new Set(rows.map(({ reviewerId }) => reviewerId))].join();
    const detail = { round: round.key, assigned, personIds, fromPersonId: fromId };
    await writeAuditEvent(actor, "changed", "assignment", { cycleId, detail }, tx);
    return {
      assigned,
      understaffedCount: demands.filter(
        ({ requiredCount }, index) => (reviewerIdsByEntry[index]?.length ?? 0) < requiredCount,
      ).length,
      endedCount: selected.length - entries.length,
    };
  });
}
