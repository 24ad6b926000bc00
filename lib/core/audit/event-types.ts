/**
 * `unmasked` records a read of the stored text, and `viewed` any other read. `prefetched` records a delivery to a
 * browser's cache, which nobody has opened yet.
 */
export const AUDIT_ACTIONS = [
  "viewed",
  "unmasked",
  "prefetched",
  "changed",
  "decided",
  "exported",
  "erased",
  "signedIn",
] as const;
export type AuditAction = (typeof AUDIT_ACTIONS)[number];

export type AuditSubject =
  | "applicant"
  | "list"
  | "upload"
  | "calls"
  | "appeal"
  | "scorecard"
  | "annotation"
  | "flag"
  | "assignment"
  | "kit"
  | "optOut"
  | "cycle"
  | "round"
  | "import"
  | "run"
  | "modelTest"
  | "talent"
  | "rubric"
  | "screening"
  | "retention"
  | "results"
  | "decisions"
  | "ratings"
  | "cohorts"
  | "impact"
  | "label"
  | "dataset"
  | "preferences"
  | "person"
  | "company"
  | "apiKey"
  | "webhook"
  | "audit"
  | "backup";
