import { z } from "zod";
import { db } from "#lib/platform/db/client";
import type { Prisma } from "#lib/platform/db/generated/client";
import { requireFound } from "#lib/platform/errors/require-found";
import type { Weights } from "./weights.ts";

export const roundFormSchema = z.object({
  id: z.uuid(),
  version: z.int(),
  weights: z.record(z.string(), z.number()) satisfies z.ZodType<Weights>,
  briefing: z.string(),
});
export type RoundForm = z.infer<typeof roundFormSchema>;

export async function getCurrentForm(roundId: string, tx: Prisma.TransactionClient = db): Promise<RoundForm> {
  const form = await tx.roundForm.findFirst({ where: { roundId }, orderBy: { version: "desc" } });
  return roundFormSchema.parse(requireFound(form));
}
