import { Annotation, Command, END, interrupt, START, StateGraph } from "@langchain/langgraph";
import { PostgresSaver } from "@langchain/langgraph-checkpoint-postgres";
import pg from "pg";
import { removeTelemetryEnvVars } from "#engines/model/remove-telemetry-env-vars";
import { db } from "#lib/platform/db/client";
import type { Prisma } from "#lib/platform/db/generated/client";
import type { Gate } from "#lib/platform/db/generated/enums";
import { readSettings } from "#lib/platform/settings/settings";
import type { SignOff } from "./sign-off-record.ts";

const SETUP_LOCK_KEY = 7002;
const CHECKPOINT_TABLES = ["checkpoints", "checkpoint_blobs", "checkpoint_writes"];

const State = Annotation.Root({
  applicantId: Annotation<string>,
  signOffs: Annotation<SignOff[]>({ reducer: (existing, added) => [...existing, ...added], default: () => [] }),
});

const createInterruptNode = (gate: Gate) => (): Partial<typeof State.State> => ({
  signOffs: [interrupt<Gate, SignOff>(gate)],
});

const approvalGraph = new StateGraph(State)
  .addNode("signOff", createInterruptNode("signOff"))
  .addNode("escalation", createInterruptNode("escalation"))
  .addEdge(START, "signOff")
  .addConditionalEdges("signOff", ({ signOffs: [first] }) => (first?.escalations.length ? "escalation" : END))
  .addEdge("escalation", END);

type ApprovalGraph = ReturnType<typeof approvalGraph.compile>;

// Next.js evaluates this module once per bundle, so the graph and its pool are cached on `globalThis`.
const globalCache = globalThis as { mitjulGates?: Promise<ApprovalGraph> };

async function compileApprovalGraph(): Promise<ApprovalGraph> {
  removeTelemetryEnvVars();
  const pool = new pg.Pool({ connectionString: readSettings().DATABASE_URL, max: 2, allowExitOnIdle: true }).on(
    "error",
    () => {},
  );
  const checkpointer = new PostgresSaver(pool, undefined, { schema: "langgraph" });
  await db.$transaction(async (tx) => {
    await tx.$executeRaw`SELECT pg_advisory_xact_lock(${SETUP_LOCK_KEY})`;
    await checkpointer.setup();
  });
  return approvalGraph.compile({ checkpointer });
}

/** Returns the cached approval graph. Call it before opening a transaction: the first call needs its own connection. */
export function getApprovalGraph(): Promise<ApprovalGraph> {
  globalCache.mitjulGates ??= compileApprovalGraph().catch((error: unknown) => {
    globalCache.mitjulGates = undefined;
    throw error;
  });
  return globalCache.mitjulGates;
}

export interface ApprovalState {
  gate: Gate;
  signOffs: SignOff[];
}

/**
 * Runs the applicant's approval graph to its next interrupt, resuming with `signOff` if given, and returns its state.
 * It starts a new thread if none exists, and completes a step that a crash interrupted. The graph only waits and
 * routes: the caller must hold the lock and write the outcome.
 */
export async function resumeApprovalGraph(applicantId: string, signOff?: SignOff): Promise<ApprovalState> {
  const graph = await getApprovalGraph();
  const config = { configurable: { thread_id: applicantId }, durability: "sync" as const };
  const { createdAt } = await graph.getState(config);
  await graph.invoke(signOff ? new Command({ resume: signOff }) : createdAt ? null : { applicantId }, config);
  const { next, values } = await graph.getState(config);
  return { gate: (next[0] as Gate | undefined) ?? "closed", signOffs: values.signOffs ?? [] };
}

export async function deleteCheckpoints(tx: Prisma.TransactionClient, applicantIds: string[]): Promise<void> {
  for (const table of CHECKPOINT_TABLES)
    await tx.$executeRawUnsafe(`DELETE FROM langgraph.${table} WHERE thread_id = ANY($1::text[])`, applicantIds);
}
