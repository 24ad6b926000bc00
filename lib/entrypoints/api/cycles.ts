import { z } from "zod";
import type { Actor } from "#lib/core/access/permissions";
import { getCycle } from "#lib/features/cycles/get-cycle";
import { listCycles } from "#lib/features/cycles/list-cycles";
import { RoundKind, RoundState } from "#lib/platform/db/generated/enums";

export const cycleListSchema = z.object({
  cycles: z.array(
    z.object({
      cycleId: z.uuid(),
      name: z.string(),
      sample: z.boolean().describe("Its applicants are invented."),
      createdAt: z.iso.datetime(),
      applicants: z.int(),
      ready: z.int().describe("Applicants whom a run has finished with."),
    }),
  ),
});

export async function getCycleList(actor: Actor): Promise<z.infer<typeof cycleListSchema>> {
  const rows = await listCycles(actor);
  return cycleListSchema.parse({
    cycles: rows.map((cycle) => ({ ...cycle, cycleId: cycle.id, createdAt: cycle.createdAt.toISOString() })),
  });
}

export const roundListSchema = z.object({
  rounds: z.array(
    z.object({
      key: z.string().describe("The value of `round` in decisions and webhooks. It never changes."),
      name: z.string(),
      kind: z.enum(RoundKind),
      state: z.enum(RoundState),
    }),
  ),
});

export async function getRoundList(actor: Actor, cycleId: string): Promise<z.infer<typeof roundListSchema>> {
  const { rounds } = await getCycle(actor, cycleId);
  return { rounds: rounds.map(({ key, name, kind, state }) => ({ key, name: name.en, kind, state })) };
}
