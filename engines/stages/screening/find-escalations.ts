import type { Screening } from "#engines/result/analysis";
import { listScreeningParts } from "#engines/result/stages";
import type { Criterion } from "./rubric.ts";

/** Returns the reasons why a case needs a second, senior review. If there are none, one sign-off closes it. */
export function findEscalations(
  criteria: Criterion[],
  findings: Omit<Screening, "escalations">,
): Screening["escalations"] {
  const parts = listScreeningParts(findings);
  const isRequired = (id: string): boolean => criteria.some((criterion) => criterion.id === id && criterion.required);
  const rules: Record<Screening["escalations"][number], boolean> = {
    unclear: findings.criteria.some(({ criterion, verdict }) => verdict === "unclear" && isRequired(criterion)),
    contradiction: findings.contradictions.pairs.length > 0,
    challenge: Boolean(findings.challenge?.sentences.length),
    budget: parts.some(({ fallbackReason }) => fallbackReason === "budget"),
    // Escalate an incomplete check, so that it is not mistaken for one with no findings.
    unfinished: parts.some(
      ({ status, fallbackReason }) =>
        status === "failed" || fallbackReason === "too-long" || fallbackReason === "attempts",
    ),
  };
  return (Object.keys(rules) as Screening["escalations"]).filter((reason) => rules[reason]);
}
