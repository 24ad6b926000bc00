import { isDeepStrictEqual } from "node:util";
import { type Actor, authorize } from "#lib/core/access/permissions";
import { buildSelectionFilter } from "#lib/core/applicants/select-applicants";
import { writeAuditEvent } from "#lib/core/audit/audit";
import { type Round, requireRound, selectRound } from "#lib/core/rounds/round";
import { db } from "#lib/platform/db/client";
import type { Prisma, RoundEvent } from "#lib/platform/db/generated/client";
import { UserError } from "#lib/platform/errors/user-error";
import { lockRounds } from "./lock-rounds.ts";
import type { CloseRequest, ReopenRequest, RoundRef } from "./requests.ts";
import { UNFINISHED_FILTERS, UNFINISHED_KINDS, type UnfinishedCounts } from "./unfinished.ts";

async function countUnfinished(tx: Prisma.TransactionClient, admin: Actor, round: Round): Promise<UnfinishedCounts> {
  const counts: UnfinishedCounts = {};
  for (const kind of UNFINISHED_KINDS) {
    const filter = UNFINISHED_FILTERS[kind];
    if (("gate" in filter && !round.isFirst) || ("score" in filter && round.kind !== "assessment")) continue;
    const count = await tx.roundEntry.count({
      where: buildSelectionFilter(admin, { cycleId: round.cycleId, filter }, round),
    });
    if (count) counts[kind] = count;
  }
  return counts;
}

async function recordEvent(
  tx: Prisma.TransactionClient,
  author: Actor,
  { id: roundId, cycleId }: Round,
  event: Pick<RoundEvent, "state" | "reason"> & { approver?: string; unfinished?: UnfinishedCounts },
): Promise<void> {
  await tx.round.update({ where: { id: roundId }, data: { state: event.state } });
  const { id: eventId } = await tx.roundEvent.create({ data: { roundId, authorId: author.id, ...event } });
  const detail = { roundId, change: event.state === "closed" ? "closed" : "reopened", eventId };
  await writeAuditEvent(author, "changed", "round", { cycleId, detail }, tx);
}

export async function previewClosing(actor: Actor | undefined, { cycleId, key }: RoundRef): Promise<UnfinishedCounts> {
  authorize(actor, "manageCycles");
  return countUnfinished(db, actor, await requireRound(cycleId, key));
}

/** Freezes a round. Throws `unfinishedChanged` if `unfinished` differs from the current counts. */
export async function closeRound(
  actor: Actor | undefined,
  { cycleId, key, approver, note, unfinished }: CloseRequest,
): Promise<void> {
  authorize(actor, "manageCycles");
  await db.$transaction(async (tx) => {
    const round = selectRound((await lockRounds(tx, cycleId)).rounds, key);
    if (round.state === "closed") throw new UserError("roundAlreadyClosed");
    if (!isDeepStrictEqual(await countUnfinished(tx, actor, round), unfinished))
      throw new UserError("unfinishedChanged");
    await recordEvent(tx, actor, round, { state: "closed", approver, reason: note, unfinished });
  });
}

export async function reopenRound(actor: Actor | undefined, { cycleId, key, reason }: ReopenRequest): Promise<void> {
  authorize(actor, "manageCycles");
  await db.$transaction(async (tx) => {
    const round = selectRound((await lockRounds(tx, cycleId)).rounds, key);
    if (round.state === "open") throw new UserError("roundAlreadyOpen");
    await recordEvent(tx, actor, round, { state: "open", reason });
  });
}
