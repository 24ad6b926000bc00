import { Annotation, END, START, StateGraph } from "@langchain/langgraph";
import type { QuestionSet } from "#engines/result/analysis";
import type { StageContext } from "#engines/result/context";
import { limitToSentences } from "#engines/result/limit-to-sentences";
import { createFallbackPart, type FallbackCause } from "#engines/result/part";
import type { Area } from "#engines/talent/talent-model";
import { rewriteSets, screenSets } from "./apply-policy.ts";
import { filterValidQuestions } from "./check-question.ts";
import { buildCoreSet } from "./core-set.ts";
import { draftSets } from "./draft-sets.ts";
import { judgeCoverage } from "./judge-coverage.ts";
import { EMPTY_SET, listQuestions, type PendingSet } from "./pending-set.ts";

const State = Annotation.Root({
  context: Annotation<StageContext>,
  areas: Annotation<Area[]>,
  sets: Annotation<PendingSet[]>,
  round: Annotation<number>,
});

function selectNextNode({ sets }: typeof State.State): "judge" | "screen" | "rewrite" | typeof END {
  const steps = ["judge", "screen", "rewrite"] as const;
  return steps.find((step) => sets.some(({ status }) => status === `to-${step}`)) ?? END;
}

const graph = new StateGraph(State)
  .addNode("draft", async ({ context, areas, sets = [] }) => ({
    sets: [...sets, ...(await draftSets(context, areas, sets))],
    round: 1,
  }))
  .addNode("judge", async ({ context, sets, round }) => ({ sets: await judgeCoverage(context, sets, round) }))
  .addNode("screen", async ({ context, sets, round }) => ({ sets: await screenSets(context, sets, round) }))
  .addNode("rewrite", async ({ context, sets }) => ({ sets: await rewriteSets(context, sets), round: 2 }))
  .addEdge(START, "draft")
  .addConditionalEdges("draft", selectNextNode)
  .addConditionalEdges("judge", selectNextNode)
  .addConditionalEdges("screen", selectNextNode)
  .addConditionalEdges("rewrite", selectNextNode)
  .compile();

export async function prepareQuestions(context: StageContext, reusedSets: QuestionSet[]): Promise<QuestionSet[]> {
  const getAreaIndex = ({ area }: PendingSet): number => context.talent.areas.indexOf(area);
  return (await prepareWithOverflowFallback(context, reusedSets))
    .sort((a, b) => getAreaIndex(a) - getAreaIndex(b))
    .map(({ area, set, status }): QuestionSet => {
      if (status === "cleared") return set;
      const emptySet = {
        ...EMPTY_SET,
        ...(set.refusals && { refusals: set.refusals }),
        area: area.id,
        withheld: set.withheld,
        withheldFor: set.withheldFor,
      };
      if (status === "unscreened") return { ...set, ...emptySet, status: "withheld" };
      return createFallbackPart(set.id, status as FallbackCause, emptySet, () => ({
        ...emptySet,
        ...buildCoreSet(context, area),
      }));
    });
}

/** If the essay exceeds the context window, assigns areas to answers round-robin and runs the graph per answer. */
async function prepareWithOverflowFallback(context: StageContext, reusedSets: QuestionSet[]): Promise<PendingSet[]> {
  const { essay, talent } = context;
  const cleared = talent.areas.flatMap((area) =>
    reusedSets.filter((set) => set.area === area.id).map((set): PendingSet => ({ area, set, status: "cleared" })),
  );
  const pendingAreas = talent.areas.filter((area) => !cleared.some((pending) => pending.area === area));
  let { sets } = await graph.invoke({ context, areas: pendingAreas, sets: cleared });
  const overflowedAreas = sets.filter(({ status }) => status === "too-long").map(({ area }) => area);
  const answers = essay.answers.filter(({ sentences }) => sentences.length);
  if (answers.length < 2) return sets;
  for (const [answerIndex, areas] of Map.groupBy(overflowedAreas, (_, index) => index % answers.length)) {
    const answerState = await graph.invoke({
      context: limitToSentences(context, answers[answerIndex]?.sentences ?? []),
      areas,
    });
    const usedQuestions = sets.filter(({ status }) => status === "cleared").flatMap(listQuestions);
    const mergedSets = answerState.sets.map((pending): PendingSet => {
      if (pending.status !== "cleared") return pending;
      const { main, probes, followups, coverage } = pending.set;
      if (!filterValidQuestions([main], essay, usedQuestions).length) return { ...pending, status: "attempts" };
      // The judge saw only one answer, so "open" becomes "unjudged": another answer may cover the question.
      const set = {
        ...pending.set,
        probes: filterValidQuestions(probes, essay, usedQuestions),
        followups: filterValidQuestions(followups, essay, usedQuestions),
      };
      return { ...pending, set: { ...set, coverage: coverage === "open" ? "unjudged" : coverage } };
    });
    sets = sets.map((pending) => mergedSets.find(({ area }) => area === pending.area) ?? pending);
  }
  return sets;
}
