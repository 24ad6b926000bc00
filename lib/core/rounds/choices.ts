import { type Choice, DecisionChoice } from "#lib/platform/db/generated/enums";

const DOCUMENTED_CHOICES: Record<DecisionChoice, Choice> = {
  advance: "advance",
  hold: "hold",
  waitlist: "hold",
  decline: "decline",
  withdrawn: "decline",
  noShow: "decline",
};

/** Maps `choice` to the three values of `choice` in the API, MCP and appeal JSON. They give the exact one as `status`. */
export const toDocumentedChoice = (choice: DecisionChoice): Choice => DOCUMENTED_CHOICES[choice];

export const listExactChoices = (choice: Choice): DecisionChoice[] =>
  Object.values(DecisionChoice).filter((exact) => toDocumentedChoice(exact) === choice);

/** Whether `choice` takes the applicant out of the cycle. */
export const isTerminalChoice = (choice: DecisionChoice | null): boolean =>
  choice !== null && toDocumentedChoice(choice) === "decline";

/** The choices that record the applicant's own action, and are not an assessment by the employer. */
export const APPLICANT_CHOICES: DecisionChoice[] = ["withdrawn", "noShow"];
