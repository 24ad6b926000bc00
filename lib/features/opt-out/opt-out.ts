import { z } from "zod";
import { type Actor, authorize } from "#lib/core/access/permissions";
import { lockCycle } from "#lib/core/applicants/lock-cycle";
import { createIdMatcher } from "#lib/core/applicants/match-id";
import { readIdentities } from "#lib/core/applicants/read-identities";
import { buildAuditRow, writeAuditEventPerApplicant } from "#lib/core/audit/audit";
import { dequeueApplicants } from "#lib/features/runs/dequeue-applicants";
import { getQueueProducer } from "#lib/features/runs/queue";
import { db } from "#lib/platform/db/client";
import type { Prisma } from "#lib/platform/db/generated/client";
import { createUserTextSchema } from "#lib/platform/db/text";
import { UserError } from "#lib/platform/errors/user-error";

export const optOutSchema = z.object({
  cycleId: z.uuid(),
  /** The employer's ids. */
  codes: z.array(createUserTextSchema(64).trim().min(1)).min(1).max(10_000),
  optedOut: z.boolean(),
});
export type OptOut = z.infer<typeof optOutSchema>;

/**
 * Updates all of `codes`, or throws `unknownApplicants`. Existing findings are hidden from readers and kept for
 * appeals.
 */
export async function setOptOut(actor: Actor | undefined, optOut: OptOut): Promise<void> {
  authorize(actor, "manageCycles");
  await getQueueProducer();
  await db.$transaction((tx) => writeOptOut(tx, actor, optOut));
}

export async function writeOptOut(
  tx: Prisma.TransactionClient,
  actor: Actor,
  { cycleId, codes, optedOut }: OptOut,
): Promise<void> {
  await lockCycle(tx, cycleId);
  const applicants = await readIdentities(tx, cycleId, codes);
  const matchId = createIdMatcher(applicants);
  const unknownCodes = [...new Set(codes)].filter((code) => !matchId(code));
  if (unknownCodes.length) throw new UserError("unknownApplicants", { ids: unknownCodes.slice(0, 10).join(", ") });
  const matchedApplicants = new Set(codes.flatMap((code) => matchId(code) ?? []));
  const ids = [...matchedApplicants].filter((applicant) => applicant.optedOut !== optedOut).map(({ key }) => key);
  await dequeueApplicants(tx, ids);
  await tx.applicant.updateMany({ where: { id: { in: ids } }, data: { optedOut, outcome: null } });
  await writeAuditEventPerApplicant(
    tx,
    ids,
    buildAuditRow(actor, "changed", "optOut", { cycleId, detail: { optedOut } }),
  );
}

export async function listOptedOut(
  actor: Actor | undefined,
  cycleId: string,
): Promise<{ id: string; externalId: string }[]> {
  authorize(actor, "manageCycles");
  return db.applicant.findMany({
    where: { cycleId, optedOut: true },
    select: { id: true, externalId: true },
    orderBy: { position: "asc" },
  });
}
