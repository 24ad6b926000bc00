import { type Actor, authorize } from "#lib/core/access/permissions";
import { lockCycle } from "#lib/core/applicants/lock-cycle";
import { writeAuditEvent } from "#lib/core/audit/audit";
import { readTable } from "#lib/core/intake/read-table";
import { withUpload } from "#lib/core/intake/upload";
import { refreshStatistics } from "#lib/core/rounds/refresh-statistics";
import { lockOpenRound, type Round, requireRound } from "#lib/core/rounds/round";
import { lockEntries } from "#lib/core/rounds/sync-entries";
import { db } from "#lib/platform/db/client";
import type { Prisma } from "#lib/platform/db/generated/client";
import { UserError } from "#lib/platform/errors/user-error";
import { planScores, type ScorePreview } from "./plan-scores.ts";
import type { RoundRef, ScoreOptions } from "./requests.ts";

export const MAX_SCORE_BYTES = 20_000_000;

async function requireAssessmentRound(tx: Prisma.TransactionClient, { cycleId, key }: RoundRef): Promise<Round> {
  const round = await requireRound(cycleId, key, tx);
  if (round.kind !== "assessment") throw new UserError("notAssessmentRound");
  await lockOpenRound(tx, round.id);
  return round;
}

/** Reports what `importScores` would do. The upload is not kept, so the client sends it again. */
export async function previewScores(
  actor: Actor | undefined,
  ref: RoundRef,
  upload: AsyncIterable<Uint8Array>,
  options: ScoreOptions = {},
): Promise<ScorePreview> {
  authorize(actor, "manageCycles");
  const { sheets } = await withUpload(upload, MAX_SCORE_BYTES, readTable);
  const round = await requireAssessmentRound(db, ref);
  return (await planScores(db, round, sheets, options)).preview;
}

/** Stores the scores that differ from the round's current ones, in one transaction. Throws the table's first problem. */
export async function importScores(
  actor: Actor | undefined,
  ref: RoundRef,
  upload: AsyncIterable<Uint8Array>,
  options: ScoreOptions = {},
): Promise<{ changedCount: number }> {
  authorize(actor, "manageCycles");
  const { sheets } = await withUpload(upload, MAX_SCORE_BYTES, readTable);
  return db.$transaction(async (tx) => {
    await lockCycle(tx, ref.cycleId);
    const round = await requireAssessmentRound(tx, ref);
    const { preview, changes } = await planScores(tx, round, sheets, options);
    const [problem] = preview.problems;
    if (problem) throw new UserError(problem.code, problem.values);
    const changedCount = changes.length;
    if (!changedCount) return { changedCount };
    const applicantIds = changes.map(({ applicantId }) => applicantId);
    await lockEntries(tx, applicantIds);
    await tx.$executeRaw`
      WITH changed AS (
        UPDATE "RoundEntry" e SET score = change.score,
          "outdatedBy" = CASE WHEN choice IS NOT NULL THEN greatest("outdatedBy", 'score') END
        FROM unnest(${applicantIds}::uuid[], ${changes.map(({ score }) => score)}::float8[]) change (id, score)
        WHERE e."applicantId" = change.id AND "roundId" = ${round.id}::uuid RETURNING "applicantId", "roundId", e.score
      )
      INSERT INTO "AssessmentScore" (id, "applicantId", "roundId", score, "authorId", "createdAt")
      SELECT gen_random_uuid(), "applicantId", "roundId", score, ${actor.id}, statement_timestamp() FROM changed`;
    await refreshStatistics(tx, changedCount);
    const detail = { roundId: round.id, change: "scores", changedCount };
    await writeAuditEvent(actor, "changed", "round", { cycleId: ref.cycleId, detail }, tx);
    return { changedCount };
  });
}
