import { randomUUID } from "node:crypto";
import { Readable } from "node:stream";
import type { Application } from "#engines/essay/revision";
import { compareApplicants } from "#engines/preprocess/preprocess-application";
import type { Actor } from "#lib/core/access/permissions";
import { lockCycle } from "#lib/core/applicants/lock-cycle";
import { writeAuditEvent } from "#lib/core/audit/audit";
import { LIMITS } from "#lib/core/intake/limits";
import { lockEntries } from "#lib/core/rounds/sync-entries";
import { deleteTombstones } from "#lib/core/tombstones/tombstones";
import { type NewCycle, writeCycle } from "#lib/features/cycles/write-cycle";
import { findOrCreateCompanies } from "#lib/features/people/companies";
import { db } from "#lib/platform/db/client";
import type { Prisma } from "#lib/platform/db/generated/client";
import { UserError } from "#lib/platform/errors/user-error";
import { archiveReplacedFlags, restoreRecreatedFlags } from "./archive-flags.ts";
import { findPeers } from "./find-peers.ts";
import { migrateReviews } from "./migrate-reviews.ts";
import { type ImportPolicy, type PlannedRow, planImport } from "./plan-import.ts";
import { type BatchEntry, type BatchPreprocessor, preprocessBatch } from "./preprocess-batch.ts";
import { renameApplicants } from "./rename-applicants.ts";
import { IMPORT_OUTCOMES, type ImportOutcome, type WhenChanged } from "./request.ts";
import { addSharedPassageFlags, recomputeSharedPassageFlags } from "./shared-flags.ts";
import { assertPlanIsValid } from "./validate-plan.ts";
import { writeBatch } from "./write-batch.ts";
import { writeIdentityChanges } from "./write-identity-changes.ts";

const WRITE_BATCH_SIZE = 100;
/** The number of batches preprocessed ahead of the one being written. */
const PREPROCESS_CONCURRENCY = 8;
export const IMPORT_TRANSACTION_OPTIONS = { timeout: 3 * 3_600_000 };

interface ImportOptions {
  /** If set, an audit event is written in the import's transaction. */
  actor?: Actor;
  preprocess?: BatchPreprocessor;
}

/** Creates the cycle and its applicants in one transaction. Returns the cycle's id. */
export function storeCycle(
  cycle: NewCycle,
  applications: Application[],
  { actor, preprocess = preprocessBatch }: ImportOptions = {},
): Promise<string> {
  return db.$transaction(async (tx) => {
    const id = await writeCycle(tx, cycle);
    await writeApplications(tx, id, { added: applications, changed: [] }, preprocess);
    if (actor) await writeAuditEvent(actor, "changed", "import", { cycleId: id }, tx);
    return id;
  }, IMPORT_TRANSACTION_OPTIONS);
}

/**
 * Runs `writeAdditions` in a new transaction and returns `cycleId`. `getImportResult` finds the counts by `uploadId`.
 */
export async function addToCycle(
  cycleId: string,
  applications: Application[],
  whenChanged?: WhenChanged,
  {
    actor,
    preprocess,
    uploadId,
    ...policy
  }: ImportOptions & Omit<ImportPolicy, "whenChanged"> & { uploadId?: string } = {},
): Promise<string> {
  await db.$transaction(async (tx) => {
    const { counts, renumbered } = await writeAdditions(
      tx,
      cycleId,
      applications,
      { ...policy, whenChanged },
      preprocess,
    );
    if (actor)
      await writeAuditEvent(actor, "changed", "import", { cycleId, detail: { ...counts, renumbered, uploadId } }, tx);
  }, IMPORT_TRANSACTION_OPTIONS);
  return cycleId;
}

interface AdditionResult {
  /** One for each of `applications`, in order. */
  rows: PlannedRow[];
  counts: Record<ImportOutcome, number>;
  /** The number of stored applicants whose generated id changed. */
  renumbered: number;
}

/** Executes the plan from `planImport` under the cycle's lock. A replaced applicant gets a new revision. */
export async function writeAdditions(
  tx: Prisma.TransactionClient,
  cycleId: string,
  applications: Application[],
  policy: ImportPolicy = {},
  preprocess: BatchPreprocessor = preprocessBatch,
): Promise<AdditionResult> {
  await lockCycle(tx, cycleId);
  const plan = await planImport(tx, cycleId, applications, policy);
  await assertPlanIsValid(tx, cycleId, plan, policy);
  const { rows, idChanges } = plan;
  const listApplications = (expected: ImportOutcome): Application[] =>
    rows.filter(({ outcome }) => outcome === expected).map(({ application }) => application);
  const changed = listApplications("replaced");
  const readmittedTombstoneIds = rows.flatMap(({ match, outcome }) =>
    match.kind === "erased" && match.tombstone.isExact && outcome === "added" ? match.tombstone.tombstoneId : [],
  );
  await deleteTombstones(tx, readmittedTombstoneIds);
  await writeIdentityChanges(tx, plan);
  await renameApplicants(tx, cycleId, idChanges);
  const changedIds = changed.map(({ id }) => id);
  const peerFlagArchiveIds = await archiveReplacedFlags(tx, cycleId, changedIds);
  await recomputeSharedPassageFlags(tx, cycleId, changedIds);
  await writeApplications(tx, cycleId, { added: listApplications("added"), changed }, preprocess);
  await restoreRecreatedFlags(tx, peerFlagArchiveIds);
  await migrateReviews(tx, cycleId, changedIds);
  const counts = Object.fromEntries(IMPORT_OUTCOMES.map((outcome) => [outcome, listApplications(outcome).length]));
  const renumbered = idChanges.filter(({ oldId, newId }) => oldId !== newId).length;
  return { rows, counts: counts as AdditionResult["counts"], renumbered };
}

async function writeApplications(
  tx: Prisma.TransactionClient,
  cycleId: string,
  { added, changed }: Record<"added" | "changed", Application[]>,
  preprocess: BatchPreprocessor,
): Promise<void> {
  const incomingApplications = [...changed, ...added];
  if (!incomingApplications.length) return;
  const getRoleId = await findOrCreateRoles(tx, cycleId, incomingApplications);
  const stored = await findPeers(tx, cycleId, incomingApplications, [...new Set(incomingApplications.map(getRoleId))]);
  const replacements = new Map(changed.map((application) => [application.id, application]));
  // One statement, because locking batch by batch could deadlock with a change to a reviewer.
  await lockEntries(
    tx,
    stored.flatMap(({ id, key }) => (replacements.has(id) ? key : [])),
  );
  const allApplications = [...stored.map((previous) => replacements.get(previous.id) ?? previous), ...added];
  const isNew = (index: number): boolean => allApplications[index] !== stored[index];
  const { getMisalignedAnswers, getSharedPassages } = compareApplicants(allApplications);
  const { blind, companies } = await tx.cycle.findUniqueOrThrow({ where: { id: cycleId } });
  const nextPosition = (stored.at(-1)?.position ?? 0) + 1;

  function buildEntry(index: number): BatchEntry {
    const [application, previous] = [allApplications[index] as Application, stored[index]];
    return {
      application,
      compared: { misaligned: getMisalignedAnswers(index), shared: getSharedPassages(index) },
      applicantId: previous?.key ?? randomUUID(),
      position: previous?.position ?? nextPosition + index - stored.length,
      version: (previous?.version ?? 0) + 1,
      roleId: getRoleId(application),
    };
  }
  function* generateBatches(): Generator<BatchEntry[]> {
    const indexes = [...allApplications.keys()].filter(isNew);
    while (indexes.length) yield indexes.splice(0, WRITE_BATCH_SIZE).map(buildEntry);
  }
  const preprocessedBatches = Readable.from(generateBatches()).map(
    (entries: BatchEntry[]) => preprocess(entries, { blind, companies }),
    {
      concurrency: PREPROCESS_CONCURRENCY,
    },
  );
  for await (const batch of preprocessedBatches) await writeBatch(tx, cycleId, batch);

  // An unchanged applicant gains a flag only by sharing a passage with an incoming one.
  for (const [index, previous] of stored.entries()) {
    if (!isNew(index))
      await addSharedPassageFlags(
        tx,
        previous,
        getSharedPassages(index).filter(({ other }) => isNew(other)),
      );
  }
}

async function findOrCreateRoles(
  tx: Prisma.TransactionClient,
  cycleId: string,
  applications: Application[],
): Promise<(application: Application) => string> {
  const companyIds = await findOrCreateCompanies(
    tx,
    applications.map(({ company = "" }) => company),
  );
  const getRole = ({ company = "", role }: Application): { companyId: string; title: string } => ({
    companyId: companyIds.get(company) as string,
    title: role,
  });
  const getRoleKey = ({ companyId, title }: { companyId: string; title: string }): string => companyId + title;
  const requiredRoles = new Map(applications.map(getRole).map((role) => [getRoleKey(role), { cycleId, ...role }]));
  await tx.role.createMany({ data: [...requiredRoles.values()], skipDuplicates: true });
  if ((await tx.role.count({ where: { cycleId } })) > LIMITS.roles)
    throw new UserError("tooManyRoles", { limit: LIMITS.roles });
  const ids = new Map((await tx.role.findMany({ where: { cycleId } })).map((role) => [getRoleKey(role), role.id]));
  return (application) => ids.get(getRoleKey(getRole(application))) as string;
}
