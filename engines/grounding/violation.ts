export type ViolationKind =
  | "uncited"
  | "too-long"
  | "sentence-count"
  | "language"
  | "voice"
  | "number"
  | "name"
  | "wording"
  | "negation"
  | "plan-as-achievement"
  | "team-as-own"
  | "wrong-employer"
  | "not-a-question"
  | "duplicate"
  | "private"
  | "unsupported-claim"
  | "wrong-attribution"
  | "evaluative-tone";

export interface Violation {
  kind: ViolationKind;
  /** Addressed to the model that writes the next draft. */
  feedback: string;
}

export const createViolationIf = (fault: unknown, kind: ViolationKind, feedback: string): Violation[] =>
  fault ? [{ kind, feedback }] : [];
