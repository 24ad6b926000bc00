import { readFile } from "node:fs/promises";
import { z } from "zod";
import { masksSchema } from "#engines/masking/masker";
import { callSchema } from "#engines/model/journal";
import { planSchema } from "#engines/pipeline/replay";
import { analysisSchema } from "#engines/result/analysis";
import { getOutcome } from "#engines/result/part";
import { getCurrentTalent } from "#lib/features/talent/versions";
import { db } from "#lib/platform/db/client";
import { SAMPLE_RESULTS } from "./samples.ts";

const resultsSchema = z.array(
  z.object({
    revision: z.string(),
    masks: masksSchema,
    plan: planSchema,
    analysis: analysisSchema,
    calls: z.array(callSchema),
  }),
);
export type SampleResults = z.infer<typeof resultsSchema>;

/** Stores the model results in `SAMPLE_RESULTS`, which `npm run samples` generates, for a new English sample cycle. */
export async function addSampleResults(cycleId: string, startedById: string): Promise<void> {
  const results = resultsSchema.parse(JSON.parse(await readFile(SAMPLE_RESULTS, "utf8")));
  const { id: talentModelId } = await getCurrentTalent(cycleId);
  const [total, finishedAt] = [results.length, new Date()];
  await db.$transaction(async (tx) => {
    const { id: runId } = await tx.run.create({
      data: {
        cycleId,
        talentModelId,
        startedById,
        usesModel: true,
        status: "finished",
        total,
        done: total,
        finishedAt,
      },
    });
    for (const { revision: hash, masks, plan, analysis, calls } of results) {
      const revision = await tx.revision.findFirstOrThrow({ where: { hash, applicant: { cycleId } } });
      await tx.applicant.update({
        where: { id: revision.applicantId },
        data: {
          outcome: getOutcome(analysis),
          talentModelId,
          calls: { createMany: { data: calls } },
          results: { create: { revisionId: revision.id, runId, version: 1, analysis, plan, masks } },
        },
      });
    }
  });
}
