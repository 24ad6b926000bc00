import { z } from "zod";
import type { Language } from "#engines/essay/language";
import { db } from "#lib/platform/db/client";
import type { Prisma, Round as RoundRow } from "#lib/platform/db/generated/client";
import { requireFound } from "#lib/platform/errors/require-found";
import { UserError } from "#lib/platform/errors/user-error";

const roundNameSchema = z.object({ ko: z.string(), en: z.string() });

export interface Round extends Omit<RoundRow, "name"> {
  name: Record<Language, string>;
  /** Every applicant is in the first round, and a screening sign-off decides it. */
  isFirst: boolean;
}

/** The fields of a round that components use. They are the same after JSON serialisation. */
export type RoundSummary = Omit<Round, "dueOn">;

export type NewRound = Pick<Round, "key" | "name" | "kind" | "position" | "blind">;

export const DEFAULT_ROUNDS: Omit<NewRound, "blind">[] = [
  { key: "documents", name: { ko: "서류 전형", en: "Documents" }, kind: "review", position: 1 },
  { key: "interviews", name: { ko: "면접 전형", en: "Interviews" }, kind: "interview", position: 2 },
];

/** Returns the data that creates `round` with its first form version. */
export const buildRoundData = (round: NewRound): NewRound & Pick<Prisma.RoundCreateInput, "forms"> => ({
  ...round,
  forms: { create: { version: 1 } },
});

/** Returns the cycle's rounds in order. */
export async function listRounds(cycleId: string, tx: Prisma.TransactionClient = db): Promise<Round[]> {
  const rows = await tx.round.findMany({ where: { cycleId }, orderBy: { position: "asc" } });
  return rows.map((row, index) => ({ ...row, name: roundNameSchema.parse(row.name), isFirst: index === 0 }));
}

/** Returns the round with `key`, or the first round if `key` is undefined. Throws `notFound` if there is none. */
export const selectRound = <T extends Pick<Round, "key">>(rounds: T[], key: string | undefined): T =>
  requireFound(rounds.find((round) => round.key === (key ?? round.key)));

/** Like `selectRound`, and loads the cycle's rounds. */
export const requireRound = async (
  cycleId: string,
  key: string | undefined,
  tx: Prisma.TransactionClient = db,
): Promise<Round> => selectRound(await listRounds(cycleId, tx), key);

/** Prevents the round from being closed until `tx` ends. Throws `roundClosed` if it is closed already. */
export async function lockOpenRound(tx: Prisma.TransactionClient, roundId: string): Promise<void> {
  const [round] = await tx.$queryRaw<Pick<Round, "state">[]>`
    SELECT state FROM "Round" WHERE id = ${roundId}::uuid FOR SHARE`;
  if (requireFound(round).state === "closed") throw new UserError("roundClosed");
}
