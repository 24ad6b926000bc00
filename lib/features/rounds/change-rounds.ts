import { isDeepStrictEqual } from "node:util";
import { type Actor, authorize } from "#lib/core/access/permissions";
import { writeAuditEvent } from "#lib/core/audit/audit";
import { buildRoundData, type Round, selectRound } from "#lib/core/rounds/round";
import { syncCycleEntries } from "#lib/core/rounds/sync-entries";
import { db } from "#lib/platform/db/client";
import type { Prisma } from "#lib/platform/db/generated/client";
import { UserError } from "#lib/platform/errors/user-error";
import { countFixedRounds } from "./count-fixed-rounds.ts";
import { lockRounds } from "./lock-rounds.ts";
import { type ChangeEffects, type ChangeRequest, ROUND_LIMITS, type RoundChange } from "./requests.ts";
import { createRoundKey } from "./round-key.ts";
import { buildRoundName } from "./round-name.ts";

type PlannedRound = Pick<Round, "key" | "name" | "kind">;

export interface ChangeResult {
  /** False if `effects` need confirmation. Nothing was changed then. */
  isApplied: boolean;
  effects: ChangeEffects;
  /** The round that the moved applicants enter. Undefined if none follows. */
  destination?: Round["name"];
}

const AUDITED_CHANGES = { add: "added", move: "moved", remove: "removed" } as const;

/** Returns the round that `change` concerns, and the order of all rounds after it. */
function planOrder(rounds: Round[], change: RoundChange): { subject: PlannedRound; order: PlannedRound[] } {
  const keys = rounds.map(({ key }) => key);
  const subject =
    change.type === "add"
      ? { key: createRoundKey(change.name, keys), name: buildRoundName(change.name, rounds), kind: change.kind }
      : selectRound(rounds, change.key);
  const order: PlannedRound[] = rounds.filter((round) => round !== subject);
  if (change.type !== "remove")
    order.splice(change.afterKey === null ? 0 : order.indexOf(selectRound(order, change.afterKey)) + 1, 0, subject);
  if (!order.length) throw new UserError("lastRound");
  if (order.length > ROUND_LIMITS.rounds) throw new UserError("tooManyRounds", { limit: ROUND_LIMITS.rounds });
  return { subject, order };
}

/** Counts the applicants who have passed every one of `fixedRounds`. */
const countWaitingApplicants = (
  tx: Prisma.TransactionClient,
  cycleId: string,
  fixedRounds: Round[],
): Promise<number> =>
  fixedRounds.length
    ? tx.roundEntry.count({ where: { roundId: fixedRounds.at(-1)?.id, isActive: true, choice: "advance" } })
    : tx.applicant.count({ where: { cycleId } });

async function countWork(
  tx: Prisma.TransactionClient,
  round: Round | undefined,
  isRemoved: boolean,
): Promise<Omit<ChangeEffects, "movedCount">> {
  if (!round) return { assignmentCount: 0, draftCount: 0, kitCount: 0 };
  const roundId = round.id;
  return {
    assignmentCount: await tx.assignment.count({ where: { roundId, assignedAt: { not: null } } }),
    draftCount: isRemoved ? await tx.assignment.count({ where: { roundId, hasDraftContent: true } }) : 0,
    kitCount: isRemoved ? await tx.kit.count({ where: { roundId } }) : 0,
  };
}

/**
 * Adds, moves or removes a round, if the change has exactly `confirmedEffects`. Throws `roundStarted` if it would
 * change the position of a round that has started, or of one before it.
 */
export async function changeRounds(
  actor: Actor | undefined,
  { cycleId, change, confirmedEffects }: ChangeRequest,
): Promise<ChangeResult> {
  authorize(actor, "manageCycles");
  return db.$transaction(async (tx) => {
    const { cycle, rounds } = await lockRounds(tx, cycleId);
    const { subject, order } = planOrder(rounds, change);
    const fixedRounds = rounds.slice(0, await countFixedRounds(tx, cycleId));
    if (fixedRounds.some((round, index) => round !== order[index])) throw new UserError("roundStarted");

    // Only the first round after the fixed ones has applicants, because leaving it takes a decision.
    const [origin, destination] = [rounds[fixedRounds.length], order[fixedRounds.length]];
    const movedCount = origin === destination ? 0 : await countWaitingApplicants(tx, cycleId, fixedRounds);
    const removedRound = change.type === "remove" ? selectRound(rounds, change.key) : undefined;
    const vacatedRound = removedRound ?? (movedCount ? origin : undefined);
    const effects = { movedCount, ...(await countWork(tx, vacatedRound, Boolean(removedRound))) };
    if (cycle.legalHold && effects.draftCount + effects.kitCount) throw new UserError("roundLegalHold");
    const isApplied = isDeepStrictEqual(effects, confirmedEffects);
    const result = { isApplied, effects, destination: destination?.name };
    if (!isApplied) return result;

    const { id: roundId } =
      change.type === "add"
        ? await tx.round.create({
            data: { cycleId, ...buildRoundData({ ...subject, position: order.length, blind: cycle.blind }) },
          })
        : selectRound(rounds, change.key);
    if (removedRound) await tx.round.delete({ where: { id: roundId } });
    for (const [index, { key }] of order.entries())
      await tx.round.updateMany({
        where: { cycleId, key, position: { not: index + 1 } },
        data: { position: index + 1 },
      });
    if (origin !== destination) await syncCycleEntries(tx, cycleId);
    // The audit log reads a removed round's key and name from this event.
    const removal = removedRound && { key: subject.key, koName: subject.name.ko, enName: subject.name.en };
    const detail = { roundId, change: AUDITED_CHANGES[change.type], ...effects, ...removal };
    await writeAuditEvent(actor, "changed", "round", { cycleId, detail }, tx);
    return result;
  });
}
