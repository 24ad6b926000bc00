import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { type Actor, authorize } from "#lib/core/access/permissions";
import { roundKeySchema } from "#lib/core/applicants/filter";
import { type Card, cardSchema, EMPTY_CARD, EMPTY_ENTRY } from "#lib/core/applicants/scorecard";
import { type AssignmentWithSubmission, readSubmittedCard } from "#lib/core/applicants/scorecard-visibility";
import { requireApplicantRound } from "#lib/core/applicants/select-applicants";
import { writeDeduplicatedAuditEvent } from "#lib/core/audit/audit";
import { lockOpenRound, type Round } from "#lib/core/rounds/round";
import { lockEntries } from "#lib/core/rounds/sync-entries";
import { db } from "#lib/platform/db/client";
import type { Prisma } from "#lib/platform/db/generated/client";
import type { ApplicationChange } from "#lib/platform/db/generated/enums";
import { requireFound } from "#lib/platform/errors/require-found";
import { UserError } from "#lib/platform/errors/user-error";
import { appendSubmission, viewedVersionsSchema } from "./append-submission.ts";

export const scorecardSaveSchema = z.object({
  round: roundKeySchema,
  card: cardSchema,
  baseVersion: z.int32(),
  clientTabId: z.string().regex(/^[\w-]{1,64}$/),
  sequence: z.int32(),
  /** If set, the card is also submitted, as a rating of these versions. */
  submit: viewedVersionsSchema.optional(),
});
export type ScorecardSave = z.infer<typeof scorecardSaveSchema>;

export interface OwnScorecard {
  /** The private draft. After a submission it equals `submittedCard`, until the reviewer begins an amendment. */
  card: Card;
  version: number;
  submittedCard: Card | null;
  /** Set if the application changed after the submission, or after the draft was begun. */
  outdatedBy: ApplicationChange | null;
}

type StoredAssignment = Omit<AssignmentWithSubmission, "reviewer">;

export const toOwnScorecard = (row: StoredAssignment | undefined, revisionHash: string): OwnScorecard => ({
  card: cardSchema.parse(row?.draft ?? EMPTY_CARD),
  version: row?.version ?? 0,
  submittedCard: (row && readSubmittedCard(row, revisionHash)) ?? null,
  outdatedBy: row?.outdatedBy ?? null,
});

/** Whether `save` is out of order, or another tab saved a different card since `baseVersion`. */
function isStale(stored: StoredAssignment, { card, baseVersion, clientTabId, sequence }: ScorecardSave): boolean {
  // A version mismatch from the same tab is not a conflict: that tab only lost the response to its last save.
  if (stored.clientTabId === clientTabId) return sequence < stored.sequence;
  return stored.version !== baseVersion && !isDeepStrictEqual(stored.draft, card);
}

/** Creates the actor's assignment row if there is none, and locks it. */
async function lockAssignment(
  tx: Prisma.TransactionClient,
  { applicantId, roundId, reviewerId }: Record<"applicantId" | "roundId" | "reviewerId", string>,
): Promise<StoredAssignment> {
  await tx.$executeRaw`
    INSERT INTO "Assignment" ("applicantId", "roundId", "reviewerId", "roleId")
    SELECT "applicantId", "roundId", ${reviewerId}, "roleId" FROM "RoundEntry"
    WHERE "applicantId" = ${applicantId}::uuid AND "roundId" = ${roundId}::uuid FOR KEY SHARE
    ON CONFLICT ("applicantId", "roundId", "reviewerId") DO UPDATE SET version = "Assignment".version WHERE false`;
  const where = { applicantId, roundId, reviewerId };
  return requireFound(await tx.assignment.findFirst({ where, include: { submission: true } }));
}

async function writeScorecard(
  tx: Prisma.TransactionClient,
  actor: Actor,
  { applicantId, round }: { applicantId: string; round: Round },
  save: ScorecardSave,
): Promise<OwnScorecard & { saved: boolean }> {
  const { card, clientTabId, sequence, submit } = save;
  if (submit) {
    await lockOpenRound(tx, round.id);
    await lockEntries(tx, [applicantId]);
  }
  const key = { applicantId, roundId: round.id, reviewerId: actor.id };
  const stored = await lockAssignment(tx, key);
  if (await tx.assignment.count({ where: { applicantId, reviewerId: actor.id, conflict: { not: null } } }))
    throw new UserError("steppedAside");
  const revision = await tx.revision.findFirstOrThrow({
    where: { applicantId },
    orderBy: { version: "desc" },
    select: { id: true, hash: true },
  });
  const own = toOwnScorecard(stored, revision.hash);
  if (isStale(stored, save)) return { ...own, saved: false };

  const version = stored.version + 1;
  const hasDraftContent = [card.overall, ...Object.values(card.competencies)].some(
    (entry) => !isDeepStrictEqual(entry, EMPTY_ENTRY),
  );
  await tx.assignment.updateMany({
    where: key,
    data: { draft: { ...card } as object, version, clientTabId, sequence, hasDraftContent },
  });
  if (!submit) return { ...own, card, version, saved: true };

  if (submit.revisionId !== revision.id) throw new UserError("applicationReplaced");
  // Repeating a submission, for example after a lost response, adds nothing to the record.
  if (own.outdatedBy || !isDeepStrictEqual(own.submittedCard, card))
    await appendSubmission(tx, actor, { ...submit, applicantId, round, card, revisionHash: revision.hash });
  return { card, version, submittedCard: card, outdatedBy: null, saved: true };
}

/**
 * Saves the actor's draft with optimistic concurrency, and submits it if `save.submit` is set. If the save is stale, it
 * writes nothing and returns the stored scorecard with `saved: false`. A closed round accepts only drafts.
 */
export async function saveScorecard(
  actor: Actor | undefined,
  applicantId: string,
  save: ScorecardSave,
): Promise<OwnScorecard & { saved: boolean }> {
  authorize(actor, "review");
  const round = await requireApplicantRound(actor, applicantId, save.round);
  if (round.kind === "assessment") throw new UserError("roundHasNoScorecards");
  const scorecard = await db.$transaction((tx) => writeScorecard(tx, actor, { applicantId, round }, save));
  if (scorecard.saved && !save.submit)
    await writeDeduplicatedAuditEvent(actor, "changed", "scorecard", {
      cycleId: round.cycleId,
      applicantId,
      detail: { round: round.key, submitted: false },
    });
  return scorecard;
}
