import type { CycleRules } from "#engines/preprocess/preprocess-application";
import { defaultTalentModel } from "#engines/talent/talent-model";
import { buildRoundData, DEFAULT_ROUNDS } from "#lib/core/rounds/round";
import type { Prisma } from "#lib/platform/db/generated/client";

export type NewCycle = { name: string; sample: boolean } & Partial<CycleRules>;

/** Creates a cycle with the default rounds and talent model. Returns its id. */
export async function writeCycle(tx: Prisma.TransactionClient, cycle: NewCycle): Promise<string> {
  const rounds = { create: DEFAULT_ROUNDS.map((round) => buildRoundData({ ...round, blind: cycle.blind ?? true })) };
  const { id } = await tx.cycle.create({
    data: { ...cycle, rounds, talentModels: { create: { version: 1, content: defaultTalentModel } } },
  });
  return id;
}
