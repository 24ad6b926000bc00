// The web app only requests a test and reads its state. A worker runs it: see `run-requested-test.ts`.
import { randomUUID } from "node:crypto";
import type { ModelProblem } from "#engines/model/errors";
import { type Actor, authorize } from "#lib/core/access/permissions";
import { writeAuditEvent } from "#lib/core/audit/audit";
import { findWorkerProblem, type WorkerProblem } from "#lib/features/runs/presence";
import { db } from "#lib/platform/db/client";
import { Prisma } from "#lib/platform/db/generated/client";
import { UserError } from "#lib/platform/errors/user-error";
import {
  type ModelTestProgress,
  type ModelTestReport,
  modelTestProgressSchema,
  modelTestReportSchema,
} from "./report.ts";

export type ModelTestProblem = ModelProblem | "unexpected";

export interface ModelTestState {
  hasModel: boolean;
  /** Set while a test is requested or running. `progress` is absent until a worker starts it. */
  active?: { progress?: ModelTestProgress; workerProblem?: WorkerProblem };
  /** Why the latest test ended without a report. */
  problem?: ModelTestProblem;
  /** The report of the latest test that finished. */
  report?: ModelTestReport;
}

/** The table has at most one row. */
const ROW_ID = 1;

export const IDLE_COLUMNS = { requestId: null, heartbeatAt: null, progress: Prisma.DbNull };

export async function getModelTest(actor: Actor | undefined): Promise<ModelTestState> {
  authorize(actor, "operate");
  const [row, workerProblem] = await Promise.all([
    db.modelTest.findUnique({ where: { id: ROW_ID } }),
    findWorkerProblem(true),
  ]);
  return {
    hasModel: workerProblem !== "noModel",
    active: row?.requestId
      ? { progress: modelTestProgressSchema.safeParse(row.progress).data, workerProblem }
      : undefined,
    problem: (row?.problem as ModelTestProblem | null) ?? undefined,
    report: modelTestReportSchema.safeParse(row?.report).data,
  };
}

/** Requests a test. Throws `noModel`, or `modelTestActive` if one is already requested or running. */
export async function startModelTest(actor: Actor | undefined): Promise<void> {
  authorize(actor, "operate");
  if ((await findWorkerProblem(true)) === "noModel") throw new UserError("noModel");
  await db.$transaction(async (tx) => {
    await tx.modelTest.createMany({ data: { id: ROW_ID }, skipDuplicates: true });
    const { count } = await tx.modelTest.updateMany({
      where: { requestId: null },
      data: { requestId: randomUUID(), problem: null },
    });
    if (!count) throw new UserError("modelTestActive");
    await writeAuditEvent(actor, "changed", "modelTest", { detail: { status: "running" } }, tx);
  });
}

/** Cancels the active test, if any, and keeps the previous report. The worker stops at its next heartbeat. */
export async function cancelModelTest(actor: Actor | undefined): Promise<void> {
  authorize(actor, "operate");
  await db.$transaction(async (tx) => {
    const { count } = await tx.modelTest.updateMany({ where: { requestId: { not: null } }, data: IDLE_COLUMNS });
    if (count) await writeAuditEvent(actor, "changed", "modelTest", { detail: { status: "cancelled" } }, tx);
  });
}
