import { createEssayView } from "#engines/essay/essay";
import type { MaskedRevision } from "#engines/essay/revision";
import type { Embedder } from "#engines/model/embed";
import type { Screening } from "#engines/result/analysis";
import type { ScreeningTask } from "#engines/stages/screening/graph";
import { choosePrecedents, type Precedent, parsePrecedentIds } from "#engines/stages/screening/precedents";
import { db } from "#lib/platform/db/client";
import { refreshPrecedentMasks, type StoredPrecedent } from "./refresh-precedent-masks.ts";
import { criteriaSchema, getRubricCriteria } from "./rubric-versions.ts";

const MAX_CANDIDATES_PER_CRITERION = 100;
const WITHDRAWAL_POLL_INTERVAL_MS = 2000;

type ScreeningTarget = Record<"applicantId" | "companyId" | "rubricId", string> &
  Record<"suggests" | "usesModel", boolean>;

/** Loads the precedents in the order of `ids`, omitting those whose applicant was erased or opted out. */
async function loadUsablePrecedents(ids: string[]): Promise<StoredPrecedent[]> {
  const rows = await db.precedent.findMany({ where: { id: { in: ids }, case: { applicant: { optedOut: false } } } });
  return [...new Set(ids)].flatMap((id) => rows.find((row) => row.id === id) ?? []);
}

/**
 * Returns the rubric and precedent loader for screening one applicant. A job can run for a long time, so until it is
 * disposed the task polls its precedents, and calls `onWithdrawn` if one becomes unusable.
 */
export async function createScreeningTask(
  { applicantId, companyId, rubricId, suggests, usesModel }: ScreeningTarget,
  revision: MaskedRevision,
  { embed, onWithdrawn }: { embed?: Embedder; onWithdrawn?(): void },
): Promise<ScreeningTask & Disposable> {
  const rubric = await db.rubric.findUniqueOrThrow({
    where: { id: rubricId },
    select: { criteria: true, createdAt: true },
  });
  const criteria = criteriaSchema.parse(rubric.criteria);
  let pollTimer: NodeJS.Timeout | undefined;

  async function selectPrecedents(): Promise<Precedent[]> {
    // A resumed job reuses its precedents, so that the prompt matches the journal and the call is not repeated.
    const where = { applicantId, revision: revision.hash, stage: "criteria", createdAt: { gt: rubric.createdAt } };
    const previousCalls = await db.call.findMany({ where, select: { input: true } });
    if (previousCalls.length)
      return Promise.all(
        (await loadUsablePrecedents(parsePrecedentIds(JSON.stringify(previousCalls)))).map(refreshPrecedentMasks),
      );
    const candidates = await db.$queryRaw<StoredPrecedent[]>`
      SELECT recent.* FROM unnest(${criteria.map(({ id }) => id)}::text[]) wanted, LATERAL (
        SELECT p.id, criterion, verdict, text, "maskerVersion" FROM "Precedent" p JOIN "Applicant" a ON a.id = p."applicantId"
        WHERE p."companyId" = ${companyId}::uuid AND criterion = wanted AND NOT a."optedOut" AND a.id <> ${applicantId}::uuid
        ORDER BY p.id DESC LIMIT ${MAX_CANDIDATES_PER_CRITERION}
      ) recent`;
    return choosePrecedents(
      createEssayView(revision, "masked"),
      criteria,
      await Promise.all(candidates.map(refreshPrecedentMasks)),
      embed,
    );
  }

  async function findPrecedents(): Promise<Precedent[]> {
    const precedents = usesModel ? await selectPrecedents() : [];
    const checkWithdrawal = async (): Promise<unknown> =>
      (await loadUsablePrecedents(precedents.map(({ id }) => id))).length < precedents.length && onWithdrawn?.();
    if (precedents.length)
      pollTimer = setInterval(() => checkWithdrawal().catch(() => {}), WITHDRAWAL_POLL_INTERVAL_MS);
    return precedents;
  }
  return { rubricId, criteria, suggests, findPrecedents, [Symbol.dispose]: () => clearInterval(pollTimer) };
}

/** Rebuilds the task of a stored screening, for replay. */
export async function loadStoredScreeningTask({ rubricId, suggests, criteria }: Screening): Promise<ScreeningTask> {
  const findPrecedents = (): Promise<Precedent[]> =>
    loadUsablePrecedents(criteria.flatMap(({ precedents }) => precedents));
  return { rubricId, suggests, criteria: await getRubricCriteria(rubricId), findPrecedents };
}
