import type { RoundSummary } from "#lib/core/rounds/round";

/** Returns the first interview round at or after the round with `key`, or at or after the first round if it is omitted. */
export function findKitRound<T extends RoundSummary>(rounds: T[], key?: string): T | undefined {
  const index = rounds.findIndex((round) => round.key === (key ?? round.key));
  return index < 0 ? undefined : rounds.slice(index).find(({ kind }) => kind === "interview");
}
