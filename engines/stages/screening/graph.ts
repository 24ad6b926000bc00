import { Annotation, END, START, StateGraph } from "@langchain/langgraph";
import type { BatchCompleter } from "#engines/model/batch-completer";
import { waitForAll } from "#engines/model/wait-for-all";
import type { Screening } from "#engines/result/analysis";
import type { StageContext } from "#engines/result/context";
import { requestSuggestion, writeBrief, writeChallenge } from "./brief-and-challenge.ts";
import { findContradictions } from "./find-contradictions.ts";
import { findEscalations } from "./find-escalations.ts";
import { judgeCriteria } from "./judge-criteria.ts";
import type { Precedent } from "./precedents.ts";
import type { Criterion } from "./rubric.ts";

export interface ScreeningTask {
  rubricId: string;
  criteria: Criterion[];
  suggests: boolean;
  findPrecedents(): Promise<Precedent[]>;
}

const State = Annotation.Root({
  context: Annotation<StageContext>,
  /** Criteria can use a different, cheaper model. */
  completeCriteriaBatch: Annotation<BatchCompleter>,
  task: Annotation<ScreeningTask>,
  screening: Annotation<Screening, Partial<Screening>>({
    reducer: (screening, update) => ({ ...screening, ...update }),
    default: () => ({}) as Screening,
  }),
});

const graph = new StateGraph(State)
  .addNode("read", async ({ context, completeCriteriaBatch, task }) => {
    const [criteria, contradictions, brief] = await waitForAll([
      task
        .findPrecedents()
        .then((precedents) =>
          judgeCriteria({ ...context, completeBatch: completeCriteriaBatch }, task.criteria, precedents),
        ),
      findContradictions(context),
      writeBrief(context, task.criteria),
    ]);
    const { rubricId, suggests } = task;
    return { screening: { rubricId, suggests, criteria, contradictions, brief, challenge: null, suggestion: null } };
  })
  .addNode("challenge", async ({ context, task, screening }) => ({
    screening: { challenge: await writeChallenge(context, task.criteria, screening.brief) },
  }))
  .addNode("suggest", async ({ context, task, screening }) => ({
    screening: { suggestion: await requestSuggestion(context, task.criteria, screening) },
  }))
  .addNode("route", ({ task, screening }) => ({
    screening: { escalations: findEscalations(task.criteria, screening) },
  }))
  .addEdge(START, "read")
  .addConditionalEdges("read", ({ screening }) => (screening.brief.sentences.length ? "challenge" : "route"))
  .addConditionalEdges("challenge", ({ task }) => (task.suggests ? "suggest" : "route"))
  .addEdge("suggest", "route")
  .addEdge("route", END)
  .compile();

export const screenApplicant = async (
  context: StageContext,
  completeCriteriaBatch: BatchCompleter,
  task: ScreeningTask,
): Promise<Screening> => (await graph.invoke({ context, completeCriteriaBatch, task })).screening;
