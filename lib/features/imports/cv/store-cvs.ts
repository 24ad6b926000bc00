// Runs in the import process.

import type { Actor } from "#lib/core/access/permissions";
import { lockCycle } from "#lib/core/applicants/lock-cycle";
import { writeAuditEvent } from "#lib/core/audit/audit";
import { loadTombstoneMatcher } from "#lib/core/tombstones/tombstones";
import { writeCycle } from "#lib/features/cycles/write-cycle";
import { assertNoActiveRun } from "#lib/features/runs/assert-no-active-run";
import { db } from "#lib/platform/db/client";
import type { Prisma } from "#lib/platform/db/generated/client";
import { requireFound } from "#lib/platform/errors/require-found";
import { UserError } from "#lib/platform/errors/user-error";
import { IMPORT_TRANSACTION_OPTIONS, writeAdditions } from "../store-cycle.ts";
import { matchCvs, type StoredApplicant } from "./match-cvs.ts";
import { type CvBatch, loadBatch, saveBatch } from "./pending-batch.ts";
import { type CvPlan, planCvs } from "./plan-cvs.ts";
import { compareFiles, readCvs } from "./read-cvs.ts";
import type { Confirmation, CvReport, Destination, RejectedFile } from "./request.ts";
import type { Upload } from "./unpack.ts";
import { writeCvs } from "./write-cvs.ts";

export interface CvJob {
  actor: Actor;
  cvs: { uploads: Upload[]; into: Destination } | { batchPath: string; confirmations: Confirmation[] };
}

const NO_CHANGES: CvReport["counts"] = { added: 0, attached: 0, replaced: 0, identical: 0, named: 0 };

/** Stores the batch atomically. If a confirmation is missing, it stores nothing and returns `pending`. */
export async function storeCvs({ actor, cvs: source }: CvJob): Promise<CvReport> {
  const batch =
    "batchPath" in source ? await loadBatch(source.batchPath) : await readBatch(source.uploads, source.into);
  const { into } = batch;
  return db.$transaction(async (tx) => {
    const stored = "cycleId" in into ? await lockCycle(tx, into.cycleId) : undefined;
    // An active run would store results for the old revisions.
    if (stored) await assertNoActiveRun(tx, stored.id);
    const { plan, unmatched } = await buildPlan(tx, batch, "confirmations" in source ? source.confirmations : []);
    const refused = [...batch.refused, ...unmatched, ...plan.skipped].sort(compareFiles);
    const { additions, attachments, duplicateCount, questions } = plan;
    let cycle = stored && { id: stored.id, name: stored.name };
    if (!plan.isConfirmed) {
      const readyCount = batch.cvs.length - unmatched.length - questions.length;
      return {
        cycle,
        counts: NO_CHANGES,
        refused,
        pending: { batchId: await saveBatch(batch), questions, readyCount },
      };
    }
    if ("name" in into && additions.length)
      cycle = { id: await writeCycle(tx, { name: into.name, blind: into.blind, sample: false }), name: into.name };
    if (!cycle || !(additions.length + attachments.length))
      return { cycle, counts: { ...NO_CHANGES, identical: duplicateCount }, refused };

    const written = await writeCvs(tx, cycle.id, attachments);
    const role = "role" in into ? into.role : undefined;
    const addedCount = role && additions.length ? await addApplicants(tx, cycle.id, role, additions) : 0;
    const counts = {
      ...written,
      added: addedCount,
      identical: written.identical + duplicateCount + additions.length - addedCount,
    };
    const detail = { cvs: true, ...counts, confirmed: questions.length, refused: refused.length };
    await writeAuditEvent(actor, "changed", "import", { cycleId: cycle.id, detail }, tx);
    return { cycle, counts, refused };
  }, IMPORT_TRANSACTION_OPTIONS);
}

async function readBatch(uploads: Upload[], into: Destination): Promise<CvBatch> {
  // Checked early, because reading the files can take minutes.
  if ("cycleId" in into) {
    requireFound(await db.cycle.count({ where: { id: into.cycleId } }));
    await assertNoActiveRun(db, into.cycleId);
  }
  const { cvs, refused } = await readCvs(uploads);
  if ("code" in into && cvs.length + refused.length > 1) throw new UserError("cvOneOnly");
  return { into, cvs, refused };
}

async function buildPlan(
  tx: Prisma.TransactionClient,
  { into, cvs }: CvBatch,
  confirmations: Confirmation[],
): Promise<{ plan: CvPlan; unmatched: RejectedFile[] }> {
  const cycleId = "cycleId" in into ? into.cycleId : undefined;
  const code = "code" in into ? into.code : undefined;
  const canAdd = "role" in into && into.role !== undefined;
  const applicants = cycleId
    ? await tx.$queryRaw<StoredApplicant[]>`
        SELECT "externalId" AS id, name, "hasGeneratedId" FROM "Applicant" WHERE "cycleId" = ${cycleId}::uuid`
    : [];
  const { matches, refused } = matchCvs(cvs, {
    applicants,
    findTombstone: cycleId ? await loadTombstoneMatcher(tx, cycleId) : () => undefined,
    canAdd,
    allowErased: "allowErased" in into && into.allowErased === true,
    code,
  });
  // A file with no id may duplicate any applicant's CV.
  const compared = matches.some(({ cv, applicant }) => !applicant && !cv.path.id)
    ? applicants
    : matches.flatMap(({ applicant }) => applicant ?? []);
  const plan = planCvs(matches, {
    storedIds: new Set(applicants.map(({ id }) => id)),
    textHashes: cycleId ? await loadTextHashes(tx, cycleId, compared) : new Map(),
    confirmations,
    canAdd,
    isIdTyped: code !== undefined,
  });
  return { plan, unmatched: refused };
}

/** Returns the `hashCvText` value of each applicant's current CV, by id. Applicants with no CV are omitted. */
async function loadTextHashes(
  tx: Prisma.TransactionClient,
  cycleId: string,
  applicants: StoredApplicant[],
): Promise<Map<string, string>> {
  const rows = await tx.$queryRaw<{ externalId: string; hash: string }[]>`
    SELECT "externalId", encode(sha256(convert_to(r.answer ->> 'text', 'UTF8')), 'hex') AS hash FROM "Applicant" a
    CROSS JOIN LATERAL (SELECT answers -> -1 AS answer FROM "Revision" WHERE "applicantId" = a.id ORDER BY version DESC LIMIT 1) r
    WHERE "cycleId" = ${cycleId}::uuid AND "externalId" = ANY(${applicants.map(({ id }) => id)}::text[]) AND r.answer ->> 'kind' = 'cv'`;
  return new Map(rows.map(({ externalId, hash }) => [externalId, hash]));
}

/** Returns the number of applicants added. */
async function addApplicants(
  tx: Prisma.TransactionClient,
  cycleId: string,
  role: string,
  additions: CvPlan["additions"],
): Promise<number> {
  const roles = await tx.role.findMany({ where: { cycleId, title: role }, include: { company: true } });
  if (roles.length > 1) throw new UserError("cvRoleAmbiguous", { role });
  const company = roles[0]?.company.name || undefined;
  const applications = additions.map((application) => ({ ...application, company, role }));
  // `matchCvs` has already rejected the erased applicants that the admin did not allow.
  const { counts } = await writeAdditions(tx, cycleId, applications, { allowErased: additions.map(({ id }) => id) });
  return counts.added;
}
