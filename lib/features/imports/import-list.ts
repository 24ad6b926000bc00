import type { z } from "zod";
import { listAccessibleRoles } from "#lib/core/access/access-scope";
import { type Actor, authorize } from "#lib/core/access/permissions";
import { writeAuditEvent } from "#lib/core/audit/audit";
import { createIdempotencyClaim, findStoredResponse, runIdempotently } from "#lib/core/auth/idempotency";
import { writeCycle } from "#lib/features/cycles/write-cycle";
import { getQueueProducer } from "#lib/features/runs/queue";
import { db } from "#lib/platform/db/client";
import type { ApplicantList, ImportResponse, StoredImportResponse } from "./applicant-list.ts";
import type { newCycleSchema } from "./request.ts";
import { runImportJob } from "./run-import-job.ts";

export async function createCycle(
  actor: Actor | undefined,
  cycle: z.infer<typeof newCycleSchema>,
  idempotencyKey?: string,
): Promise<{ cycleId: string }> {
  authorize(actor, "manageCycles");
  const claim = await createIdempotencyClaim(actor, idempotencyKey, cycle);
  return db.$transaction((tx) =>
    runIdempotently(tx, claim, async () => {
      const cycleId = await writeCycle(tx, { ...cycle, sample: false });
      await writeAuditEvent(actor, "changed", "cycle", { cycleId, detail: { created: true } }, tx);
      return { cycleId };
    }),
  );
}

export async function importList(
  actor: Actor | undefined,
  cycleId: string,
  list: ApplicantList,
  idempotencyKey?: string,
): Promise<ImportResponse> {
  authorize(actor, "manageCycles");
  await listAccessibleRoles(actor, cycleId);
  const claim = await createIdempotencyClaim(actor, idempotencyKey, [cycleId, list]);
  // An opt-out dequeues jobs, so the queue's tables must exist.
  await getQueueProducer();
  const reply =
    (await findStoredResponse<StoredImportResponse>(db, claim)) ??
    (await runImportJob<StoredImportResponse>({ actor, cycleId, list, claim }));
  const erasedIds = list.applicants.filter((_, index) => reply.applicantIds[index] === null).map(({ id }) => id);
  const optOuts = list.applicants.filter(({ optedOut }, index) => optedOut && reply.applicantIds[index] !== null);
  return { ...reply, optedOut: optOuts.length, erased: erasedIds.length, erasedIds };
}
