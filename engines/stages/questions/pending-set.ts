import type { Part, QuestionSet } from "#engines/result/analysis";
import type { FallbackCause } from "#engines/result/part";
import type { Area } from "#engines/talent/talent-model";

/** A question set and its state in the graph. Its questions are published only if `status` is "cleared". */
export interface PendingSet {
  area: Area;
  set: QuestionSet;
  /** "unscreened" means that the policy call failed, so the set is withheld. */
  status: "to-judge" | "to-screen" | "to-rewrite" | "cleared" | "unscreened" | FallbackCause;
  /** The prohibited topic of the original main question. */
  topic?: string;
}

export const EMPTY_SET: Omit<QuestionSet, keyof Part | "area"> = {
  main: "",
  probes: [],
  sources: [],
  coverage: "unjudged",
  cites: [],
  expected: null,
  followups: [],
  withheld: 0,
  withheldFor: [],
};

export const listQuestions = ({ set }: PendingSet): string[] => [set.main, ...set.probes, ...set.followups];
