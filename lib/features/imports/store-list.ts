import type { Actor } from "#lib/core/access/permissions";
import { writeAuditEvent } from "#lib/core/audit/audit";
import { type IdempotencyClaim, runIdempotently } from "#lib/core/auth/idempotency";
import { writeOptOut } from "#lib/features/opt-out/opt-out";
import { db } from "#lib/platform/db/client";
import type { ApplicantList, StoredImportResponse } from "./applicant-list.ts";
import { matchKnownApplicants } from "./match-known-applicants.ts";
import { IMPORT_TRANSACTION_OPTIONS, writeAdditions } from "./store-cycle.ts";

export interface ListJob {
  actor: Actor;
  cycleId: string;
  list: ApplicantList;
  claim?: IdempotencyClaim;
}

/** Commits the applicants, opt-outs and stored response together, so that no run starts before an opt-out applies. */
export function storeList({
  actor,
  cycleId,
  list: { applicants, whenChanged },
  claim,
}: ListJob): Promise<StoredImportResponse> {
  return db.$transaction(
    (tx) =>
      runIdempotently(tx, claim, async () => {
        const allowErased = applicants.filter((applicant) => applicant.allowErased).map(({ id }) => id);
        const policy = { whenChanged, allowErased, replacesWhole: true };
        const applications = applicants.flatMap(({ answers, ...fields }) => (answers ? { ...fields, answers } : []));
        const { rows, counts, renumbered } = await writeAdditions(tx, cycleId, applications, policy);
        const storedIds = await matchKnownApplicants(tx, cycleId, applicants);
        for (const storedId of storedIds.values()) counts[storedId ? "identical" : "erased"]++;
        for (const [index, { outcome, application }] of rows.entries())
          if (outcome !== "erased") storedIds.set(applications[index]?.id ?? "", application.id);
        const storedCodes = applicants.map(({ id }) => [storedIds.get(id) ?? []].flat());
        for (const optedOut of [true, false]) {
          const codes = storedCodes.filter((_, index) => applicants[index]?.optedOut === optedOut).flat();
          if (codes.length) await writeOptOut(tx, actor, { cycleId, codes, optedOut });
        }
        const stored = await tx.applicant.findMany({
          where: { cycleId, externalId: { in: storedCodes.flat() } },
          select: { id: true, externalId: true, alignmentBlocked: true },
        });
        const idsByCode = new Map(stored.map(({ id, externalId }) => [externalId, id]));
        await writeAuditEvent(actor, "changed", "import", { cycleId, detail: { ...counts, renumbered } }, tx);
        return {
          ...counts,
          held: stored.filter(({ alignmentBlocked }) => alignmentBlocked).length,
          applicantIds: storedCodes.map(([code = ""]) => idsByCode.get(code) ?? null),
        };
      }),
    IMPORT_TRANSACTION_OPTIONS,
  );
}
