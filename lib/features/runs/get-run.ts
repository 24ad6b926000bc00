import { z } from "zod";
import { buildCycleAccessFilter, listAccessibleRoles } from "#lib/core/access/access-scope";
import { type Actor, authorize } from "#lib/core/access/permissions";
import { db } from "#lib/platform/db/client";
import type { Run } from "#lib/platform/db/generated/client";
import { RunStatus } from "#lib/platform/db/generated/enums";
import { requireFound } from "#lib/platform/errors/require-found";
import { findRunProblem } from "./run-problem.ts";

export const runStateSchema = z.object({
  runId: z.uuid(),
  cycleId: z.uuid(),
  status: z.enum(RunStatus),
  cancelled: z.boolean(),
  problem: z.string().nullable().describe("Why it is paused or waiting: trouble with the model server."),
  blockedBy: z
    .string()
    .nullable()
    .describe("Why it makes no progress: `problem`, `noModel`, `noWorker` or `diskFull`."),
  usesModel: z.boolean(),
  total: z.int(),
  done: z.int(),
  startedAt: z.iso.datetime(),
  finishedAt: z.iso.datetime().nullable(),
});
type RunState = z.infer<typeof runStateSchema>;

const toRunState = async (run: Run): Promise<RunState> =>
  runStateSchema.parse({
    ...run,
    runId: run.id,
    blockedBy: await findRunProblem(run),
    startedAt: run.createdAt.toISOString(),
    finishedAt: run.finishedAt?.toISOString() ?? null,
  });

export async function getRun(actor: Actor | undefined, id: string): Promise<RunState> {
  authorize(actor, "browse");
  return toRunState(requireFound(await db.run.findFirst({ where: { id, cycle: buildCycleAccessFilter(actor) } })));
}

export async function listRuns(actor: Actor | undefined, cycleId: string): Promise<RunState[]> {
  authorize(actor, "browse");
  await listAccessibleRoles(actor, cycleId);
  const runs = await db.run.findMany({ where: { cycleId }, orderBy: { createdAt: "desc" } });
  return Promise.all(runs.map(toRunState));
}
