import { z } from "zod";
import { FLAG_KINDS_NEEDING_CONFIRMATION, type Flag, flagSchema } from "#engines/preprocess/flags/flag";
import { buildApplicantAccessFilter, requireAccessibleApplicant } from "#lib/core/access/access-scope";
import { type Actor, authorize, can } from "#lib/core/access/permissions";
import type { Selection } from "#lib/core/applicants/filter";
import { lockCycle } from "#lib/core/applicants/lock-cycle";
import { buildSelectionFilter } from "#lib/core/applicants/select-applicants";
import { writeAuditEvent, writeAuditedChange } from "#lib/core/audit/audit";
import { requireRound } from "#lib/core/rounds/round";
import { db } from "#lib/platform/db/client";
import type { Applicant } from "#lib/platform/db/generated/client";
import { FlagVerdict } from "#lib/platform/db/generated/enums";

export interface VisibleFlag extends Flag {
  id: string;
  verdict: FlagVerdict | null;
  judge?: string;
  /** The id of the applicant who shares the passage, if the actor can access them. */
  otherId?: string;
}

export const flagVerdictSchema = z.object({ id: z.uuid(), verdict: z.enum(FlagVerdict).nullable() });

export async function listVisibleFlags(actor: Actor, { id: applicantId, cycleId }: Applicant): Promise<VisibleFlag[]> {
  const canDecide = can(actor, "decide");
  const rows = await db.flag.findMany({
    where: {
      applicantId,
      OR: canDecide
        ? undefined
        : [{ verdict: "confirmed" }, { verdict: null, kind: { notIn: FLAG_KINDS_NEEDING_CONFIRMATION } }],
    },
    include: { judge: { select: { name: true } } },
    orderBy: [{ answer: "asc" }, { kind: "asc" }],
  });
  return Promise.all(
    rows.map(async ({ id, verdict, judge, detail, ...row }) => {
      const flag = { id, verdict, judge: judge?.name, ...flagSchema.parse({ ...row, detail: detail ?? undefined }) };
      if (flag.kind !== "shared-passage") return flag;
      const other = canDecide
        ? await db.applicant.findFirst({
            where: { cycleId, externalId: detail ?? "", ...buildApplicantAccessFilter(actor) },
          })
        : null;
      return { ...flag, detail: other?.externalId, otherId: other?.id };
    }),
  );
}

/** Confirms or dismisses a flag that needs confirmation. A null `verdict` reopens it. */
export async function setFlagVerdict(
  actor: Actor | undefined,
  { id, verdict }: z.infer<typeof flagVerdictSchema>,
): Promise<void> {
  authorize(actor, "decide");
  const scope = await requireAccessibleApplicant(actor, {
    flags: { some: { id, kind: { in: FLAG_KINDS_NEEDING_CONFIRMATION } } },
  });
  await writeAuditedChange(
    actor,
    "flag",
    { ...scope, detail: { verdict, flagId: id } },
    db.flag.update({ where: { id }, data: { verdict, judgeId: verdict && actor.id } }),
  );
}

/**
 * Confirms that the selected applicants' answers match their questions: clears `alignmentBlocked` and dismisses the
 * `misaligned` flags, so the next run analyses them.
 */
export async function confirmPairing(actor: Actor | undefined, selection: Selection): Promise<void> {
  authorize(actor, "manageCycles");
  await db.$transaction(async (tx) => {
    await lockCycle(tx, selection.cycleId);
    const round = await requireRound(selection.cycleId, selection.filter.round, tx);
    const where = { alignmentBlocked: true, entries: { some: buildSelectionFilter(actor, selection, round) } };
    const ids = (await tx.applicant.findMany({ where, select: { id: true } })).map(({ id }) => id);
    await tx.$executeRaw`
      WITH released AS (UPDATE "Applicant" SET "alignmentBlocked" = false WHERE id = ANY(${ids}::uuid[]))
      UPDATE "Flag" SET verdict = 'dismissed', "judgeId" = ${actor.id} WHERE kind = 'misaligned' AND "applicantId" = ANY(${ids}::uuid[])`;
    await writeAuditEvent(
      actor,
      "changed",
      "flag",
      { cycleId: selection.cycleId, detail: { released: ids.length } },
      tx,
    );
  });
}
