import type { Call } from "./journal.ts";

/** The output tokens that one applicant may still use. */
export interface TokenBudget {
  remainingTokens: number;
}

/** Returns the output tokens that `call` takes from the budget. A reply counts even if it is unusable. */
export const countBudgetTokens = ({ outcome, outputTokens }: Call): number => (outcome === "outage" ? 0 : outputTokens);
