import { z } from "zod";
import { type Actor, authorize } from "#lib/core/access/permissions";
import { lockCycle } from "#lib/core/applicants/lock-cycle";
import type { AuditPrincipal } from "#lib/core/audit/audit";
import { type AuditEntry, readAuditEntries } from "#lib/features/audit-log/read-audit";
import { cancelActiveRun } from "#lib/features/runs/control-run";
import { queueEvent } from "#lib/features/webhooks/queue-event";
import { db } from "#lib/platform/db/client";
import type { Cycle, Prisma } from "#lib/platform/db/generated/client";
import { createUserTextSchema } from "#lib/platform/db/text";
import { requireFound } from "#lib/platform/errors/require-found";
import { UserError } from "#lib/platform/errors/user-error";
import {
  deleteApplicantRecords,
  deleteCycleRecords,
  ERASURE_TRANSACTION_OPTIONS,
  prepareErasure,
} from "./delete-records.ts";
import { appendErasure } from "./erasure-log.ts";

/** `confirmation` is the applicant's id or the cycle's name, as the admin typed it. */
export const erasureSchema = z.object({ id: z.uuid(), confirmation: createUserTextSchema(200).trim() });
export type Erasure = z.infer<typeof erasureSchema>;

async function lockCycleWithoutLegalHold(tx: Prisma.TransactionClient, cycleId: string): Promise<Cycle> {
  const cycle = await lockCycle(tx, cycleId);
  if (cycle.legalHold) throw new UserError("legalHold");
  return cycle;
}

/** Returns the receipt's id. Pending uploads are kept: their import skips the applicant by tombstone. */
export async function eraseApplicant(actor: Actor | undefined, { id, confirmation }: Erasure): Promise<number> {
  authorize(actor, "erase");
  const { cycleId } = requireFound(await db.applicant.findUnique({ where: { id } }));
  await prepareErasure();
  return db.$transaction(async (tx) => {
    await lockCycleWithoutLegalHold(tx, cycleId);
    const { externalId, hasGeneratedId } = requireFound(await tx.applicant.findUnique({ where: { id } }));
    if (confirmation !== externalId) throw new UserError("wrongConfirmation");
    const { receiptId, tombstone } = await deleteApplicantRecords(tx, actor, id);
    // A generated id is omitted: the receiver could mistake it for its own id and erase another person.
    const data = { cycleId, applicantId: id, ...(!hasGeneratedId && { applicantCode: externalId }) };
    await queueEvent(tx, { type: "applicant.erased", data }, cycleId);
    await appendErasure({ cycleId, applicant: { id, tombstone } });
    return receiptId;
  }, ERASURE_TRANSACTION_OPTIONS);
}

export async function eraseCycle(actor: Actor | undefined, { id, confirmation }: Erasure): Promise<number> {
  authorize(actor, "erase");
  return deleteCycle(id, (cycle) => {
    if (confirmation !== cycle.name) throw new UserError("wrongConfirmation");
    return actor;
  });
}

/**
 * Erases the cycle and returns the receipt's id. `approve` runs under the cycle's lock, and returns the principal or
 * throws.
 */
export async function deleteCycle(cycleId: string, approve: (cycle: Cycle) => AuditPrincipal): Promise<number> {
  await prepareErasure();
  // The run is ended in its own transaction, because the deletion can take minutes.
  await db.$transaction(async (tx) => {
    approve(await lockCycleWithoutLegalHold(tx, cycleId));
    await cancelActiveRun(tx, cycleId);
  }, ERASURE_TRANSACTION_OPTIONS);
  return db.$transaction(async (tx) => {
    const principal = approve(await lockCycleWithoutLegalHold(tx, cycleId));
    const receiptId = await deleteCycleRecords(tx, principal, cycleId);
    const cause = "via" in principal && principal.via === "system" ? "retention" : "admin";
    await queueEvent(tx, { type: "cycle.erased", data: { cycleId, cause } });
    await appendErasure({ cycleId });
    return receiptId;
  }, ERASURE_TRANSACTION_OPTIONS);
}

/** Returns the erasure's audit event: its actor, time, internal ids and counts. Throws `notFound`. */
export async function getReceipt(actor: Actor | undefined, id: number): Promise<AuditEntry> {
  authorize(actor, "erase");
  return requireFound((await readAuditEntries({ id, action: "erased" }, 1))[0]);
}
