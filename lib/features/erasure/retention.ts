import { z } from "zod";
import { type Actor, authorize } from "#lib/core/access/permissions";
import { daySchema, formatDay, getEndOfDayMs, parseDay } from "#lib/core/applicants/days";
import { lockCycle } from "#lib/core/applicants/lock-cycle";
import { writeAuditEvent } from "#lib/core/audit/audit";
import { db } from "#lib/platform/db/client";
import type { Cycle } from "#lib/platform/db/generated/client";
import { requireFound } from "#lib/platform/errors/require-found";
import { UserError } from "#lib/platform/errors/user-error";
import { log } from "#lib/platform/logging/log";
import { deleteCycle } from "./erase.ts";

export const retentionSchema = z.object({
  cycleId: z.uuid(),
  closedOn: daySchema.nullable(),
  retentionDays: z.int().min(1).max(36_500).nullable(),
});
export const legalHoldSchema = z.object({ cycleId: z.uuid(), legalHold: z.boolean() });

export interface Retention extends z.infer<typeof retentionSchema> {
  name: string;
  legalHold: boolean;
  /** The last day before the cycle is erased. */
  retainedUntil: string | null;
}

type RetentionPeriod = Pick<Cycle, "closedOn" | "retentionDays">;

const getLastRetainedDay = ({ closedOn, retentionDays }: RetentionPeriod): string | null =>
  closedOn && retentionDays ? formatDay(new Date(closedOn.getTime() + retentionDays * 86_400_000)) : null;

function hasExpired(period: RetentionPeriod): boolean {
  const lastDay = getLastRetainedDay(period);
  return lastDay !== null && getEndOfDayMs(lastDay) < Date.now();
}

export async function getRetention(actor: Actor | undefined, cycleId: string): Promise<Retention> {
  authorize(actor, "erase");
  const cycle = requireFound(await db.cycle.findUnique({ where: { id: cycleId } }));
  const { name, closedOn, retentionDays, legalHold } = cycle;
  return {
    cycleId,
    name,
    closedOn: formatDay(closedOn),
    retentionDays,
    legalHold,
    retainedUntil: getLastRetainedDay(cycle),
  };
}

export async function setRetention(
  actor: Actor | undefined,
  { cycleId, ...detail }: z.infer<typeof retentionSchema>,
): Promise<void> {
  authorize(actor, "erase");
  const period = { ...detail, closedOn: parseDay(detail.closedOn) };
  // A mistyped year must not erase a cycle immediately.
  if (hasExpired(period)) throw new UserError("retentionOver");
  await db.$transaction(async (tx) => {
    requireFound(
      (await tx.cycle.updateMany({ where: { id: cycleId }, data: { ...period, retentionSetById: actor.id } })).count,
    );
    await writeAuditEvent(actor, "changed", "retention", { cycleId, detail }, tx);
  });
}

/** Removing a hold after the retention period has expired clears `retentionDays`, so that it triggers no erasure. */
export async function setLegalHold(
  actor: Actor | undefined,
  { cycleId, legalHold }: z.infer<typeof legalHoldSchema>,
): Promise<void> {
  authorize(actor, "erase");
  await db.$transaction(async (tx) => {
    const cycle = await lockCycle(tx, cycleId);
    const detail = { legalHold, ...(!legalHold && hasExpired(cycle) && { retentionDays: null }) };
    await tx.cycle.update({ where: { id: cycleId }, data: detail });
    await writeAuditEvent(actor, "changed", "retention", { cycleId, detail }, tx);
  });
}

/** Erases each cycle whose retention period has expired. The audit event names the admin who set the period. */
export async function eraseExpiredCycles(): Promise<void> {
  const cycles = await db.cycle.findMany({ where: { legalHold: false, retentionDays: { not: null } } });
  for (const { id } of cycles.filter(hasExpired)) {
    await deleteCycle(id, (cycle) => {
      if (!hasExpired(cycle)) throw new UserError("changedMeanwhile");
      return { id: cycle.retentionSetById ?? undefined, via: "system" };
    }).catch((error: unknown) => {
      // A `UserError` means a concurrent change by an admin or a worker. No failure may block the remaining cycles.
      if (!(error instanceof UserError)) log.error({ error, cycleId: id }, "erasing an expired cycle failed");
    });
  }
}
