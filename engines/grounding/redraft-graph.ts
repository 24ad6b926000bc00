import { Annotation, END, START, StateGraph } from "@langchain/langgraph";
import type { ItemResult, Provenance } from "#engines/model/batch-completer";
import type { Summary } from "#engines/result/analysis";
import type { StageContext } from "#engines/result/context";
import type { FallbackCause } from "#engines/result/part";
import { escapeUntrustedText } from "#prompts/application";
import { type Statement, verifyStatements } from "./verify.ts";
import type { Violation } from "./violation.ts";

/** One item that is being drafted, with its status. */
export interface DraftItem<Subject, Draft> {
  subject: Subject;
  attempts: number;
  draft?: { value: Draft; provenance: Provenance };
  /** Why the previous draft was rejected, as text for the next prompt. */
  feedback: string;
  refusals: Summary["refusals"];
  status: "to-draft" | "to-check" | "to-verify" | "accepted" | FallbackCause;
}

export type DraftResult<Subject, Draft> = Pick<DraftItem<Subject, Draft>, "subject" | "attempts" | "refusals"> &
  (
    | { value: Draft; provenance: Provenance; fallbackCause?: undefined }
    | { fallbackCause: FallbackCause; value?: Draft; provenance?: Provenance }
  );

interface Steps<Subject, Draft> {
  maxAttempts: number;
  draft(context: StageContext, work: DraftItem<Subject, Draft>[], attempt: number): Promise<ItemResult<Draft>[]>;
  /** `accepted` has the other items' drafts that have passed so far. */
  check(context: StageContext, subject: Subject, draft: Draft, accepted: Draft[]): Violation[];
  /** The statement to verify. If this is absent, `check` is the final step. */
  statement?(subject: Subject, draft: Draft): Statement | undefined;
}

export const toRefusalsField = ({ refusals }: Pick<Summary, "refusals">): Partial<Pick<Summary, "refusals">> =>
  refusals.length ? { refusals } : {};

/** Returns a higher temperature for each retry, so that the draft differs from the rejected one. */
export const getRetryTemperature = (first: number, attempt: number): number =>
  Math.round((first + (attempt - 1) * 0.15) * 100) / 100;

/** Creates the graph draft → check → verify, which loops with the rejected items only. */
export function createRedraftGraph<Subject, Draft>(
  steps: Steps<Subject, Draft>,
): (context: StageContext, subjects: Subject[]) => Promise<DraftResult<Subject, Draft>[]> {
  type Item = DraftItem<Subject, Draft>;
  type Drafted = Item & Required<Pick<Item, "draft">>;
  const State = Annotation.Root({
    context: Annotation<StageContext>,
    work: Annotation<Item[]>,
    attempt: Annotation<number>,
  });
  type State = typeof State.State;
  const filterByStatus = (work: Item[], ...status: Item["status"][]): Drafted[] =>
    work.filter((item): item is Drafted => status.includes(item.status));

  function applyVerdict(item: Item, by: "code" | "verifier", refusals: Violation[], next: Item["status"]): Item {
    if (!refusals.length) return { ...item, status: next };
    const feedback = [...new Set(refusals.map((refusal) => refusal.feedback))].join(" ");
    return {
      ...item,
      status: item.attempts < steps.maxAttempts ? "to-draft" : "attempts",
      feedback: `Your last draft was refused. ${escapeUntrustedText(feedback)}`,
      refusals: [
        ...item.refusals,
        { attempt: item.attempts, by, kinds: [...new Set(refusals.map(({ kind }) => kind))] },
      ],
    };
  }

  function applyReplies<T>(
    work: Item[],
    asked: Item[],
    replies: ItemResult<T>[],
    next: (item: Item, reply: { value: T; provenance: Provenance }) => Item,
  ): Item[] {
    return work.map((item) => {
      const reply = replies[asked.indexOf(item)];
      if (!reply) return item;
      return reply.failureReason ? { ...item, status: reply.failureReason } : next(item, reply);
    });
  }

  async function draft({ context, work, attempt: last }: State): Promise<Partial<State>> {
    const attempt = last + 1;
    const asked = filterByStatus(work, "to-draft");
    const replies = await steps.draft(context, asked, attempt);
    const drafted = applyReplies(work, asked, replies, (item, reply) => ({
      ...item,
      draft: reply,
      attempts: attempt,
      status: context.skipChecks ? "accepted" : "to-check",
    }));
    return { attempt, work: check(context, drafted) };
  }

  function check(context: StageContext, work: Item[]): Item[] {
    const checked = [...work];
    for (const item of filterByStatus(work, "to-check")) {
      const accepted = filterByStatus(checked, "to-verify", "accepted").map((other) => other.draft.value);
      const refusals = steps.check(context, item.subject, item.draft.value, accepted);
      checked[work.indexOf(item)] = applyVerdict(
        item,
        "code",
        refusals,
        steps.statement?.(item.subject, item.draft.value) ? "to-verify" : "accepted",
      );
    }
    return checked;
  }

  async function verifyDrafts({ context, work, attempt }: State): Promise<Partial<State>> {
    const asked = filterByStatus(work, "to-verify");
    const statements = asked.flatMap((item) => steps.statement?.(item.subject, item.draft.value) ?? []);
    const replies = await verifyStatements(context, statements, attempt);
    return {
      work: applyReplies(work, asked, replies, (item, { value }) => applyVerdict(item, "verifier", value, "accepted")),
    };
  }

  function selectNextStep({ work }: State): "draft" | "verify" | typeof END {
    if (filterByStatus(work, "to-verify").length) return "verify";
    return filterByStatus(work, "to-draft").length ? "draft" : END;
  }

  const graph = new StateGraph(State)
    .addNode("draft", draft)
    .addNode("verify", verifyDrafts)
    .addEdge(START, "draft")
    .addConditionalEdges("draft", selectNextStep)
    .addConditionalEdges("verify", selectNextStep)
    .compile();

  return async (context, subjects) => {
    if (!subjects.length) return [];
    const fresh = subjects.map(
      (subject): Item => ({ subject, attempts: 0, feedback: "", refusals: [], status: "to-draft" }),
    );
    const { work } = await graph.invoke({ context, work: fresh, attempt: 0 });
    return work.map(({ subject, attempts, refusals, draft, status }) =>
      status === "accepted" && draft
        ? { subject, attempts, refusals, ...draft }
        : { subject, attempts, refusals, ...draft, fallbackCause: status as FallbackCause },
    );
  };
}
