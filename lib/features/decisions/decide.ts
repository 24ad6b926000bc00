import { z } from "zod";
import { type Actor, authorize } from "#lib/core/access/permissions";
import { selectionSchema } from "#lib/core/applicants/filter";
import { lockCycle } from "#lib/core/applicants/lock-cycle";
import { AWAITING_APPROVAL_FILTER } from "#lib/core/applicants/screening-filters";
import { buildSelectionFilter } from "#lib/core/applicants/select-applicants";
import { APPLICANT_CHOICES } from "#lib/core/rounds/choices";
import { lockOpenRound, requireRound } from "#lib/core/rounds/round";
import { db } from "#lib/platform/db/client";
import type { Prisma } from "#lib/platform/db/generated/client";
import { DecisionChoice } from "#lib/platform/db/generated/enums";
import { createUserTextSchema } from "#lib/platform/db/text";
import { requireFound } from "#lib/platform/errors/require-found";
import { UserError } from "#lib/platform/errors/user-error";
import { countLaterDecisions, countPreviousDecisions, UNRATED_FILTER } from "./preview-decision.ts";
import { assertNoConflictOfInterest, recordDecisions } from "./record-decisions.ts";

export const decisionSchema = z.object({
  selection: selectionSchema,
  /** The number of selected applicants that the preview showed. */
  expected: z.int(),
  /**
   * The number of decisions that those applicants had at preview time. A different count means a concurrent decision.
   */
  previousDecisionCount: z.int().optional(),
  /** For one applicant: the revision that was on the decider's screen. */
  revisionId: z.uuid().optional(),
  choice: z.enum(DecisionChoice),
  reason: createUserTextSchema(2000).trim().min(1),
  /** Allows declining applicants with no current rating or score. Each such decision is stored with `override` set. */
  override: z.boolean(),
  /** Allows suspending or restoring the applicants' decisions in later rounds. */
  changesLaterDecisions: z.boolean().optional(),
});

export type NewDecision = z.infer<typeof decisionSchema>;

/**
 * Records `choice` for all selected applicants in one transaction; previous decisions are retained. Throws
 * `changedMeanwhile` if the selection or its decisions changed since the preview.
 */
export async function decideApplicants(actor: Actor | undefined, decision: NewDecision): Promise<void> {
  authorize(actor, "decide");
  const { selection, expected, previousDecisionCount, revisionId, choice, reason } = decision;
  await db.$transaction(async (tx) => {
    await lockCycle(tx, selection.cycleId);
    const round = await requireRound(selection.cycleId, selection.filter.round, tx);
    const where = buildSelectionFilter(actor, selection, round);
    async function findIds(condition: Prisma.RoundEntryWhereInput): Promise<string[]> {
      const rows = await tx.roundEntry.findMany({ where: { AND: [where, condition] }, select: { applicantId: true } });
      return rows.map(({ applicantId }) => applicantId);
    }
    const ids = await findIds({});
    const applicantId = requireFound(ids[0]);
    await lockOpenRound(tx, round.id);
    const currentDecisionCount = await countPreviousDecisions(tx, round, where);
    if (ids.length !== expected || currentDecisionCount !== (previousDecisionCount ?? currentDecisionCount))
      throw new UserError("changedMeanwhile");
    if (revisionId) {
      const query = { where: { applicantId }, orderBy: { version: "desc" }, select: { id: true } } as const;
      if ((await tx.revision.findFirst(query))?.id !== revisionId) throw new UserError("applicationReplaced");
    }
    await assertNoConflictOfInterest(tx, actor, ids);

    if (round.isFirst && !APPLICANT_CHOICES.includes(choice)) {
      const count = (await findIds({ applicant: AWAITING_APPROVAL_FILTER })).length;
      if (count) throw new UserError("atAGate", { count });
    }
    const unratedIds = choice === "decline" ? await findIds(UNRATED_FILTER) : [];
    if (unratedIds.length && !decision.override) throw new UserError("declinedUnread", { count: unratedIds.length });
    const count = (await countLaterDecisions(tx, round, where))[choice === "advance" ? "restored" : "suspended"];
    if (count && !decision.changesLaterDecisions) throw new UserError("laterDecisions", { count });
    await recordDecisions(tx, actor, { round, ids, unratedIds, choice, reason });
  });
}
