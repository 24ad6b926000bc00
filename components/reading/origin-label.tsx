import type { Part } from "#engines/result/analysis";

/** The origin label's message key, by part kind and origin. */
const LABELS = {
  summary: { model: "verified", extract: "verbatim" },
  keywords: { model: "chosen", extract: "frequent" },
  evidence: { model: "pointed", extract: "possible" },
  criterion: { model: "judged", extract: "possible" },
  /** These two screening parts have no extractive fallback. */
  written: { model: "verified", extract: "absent" },
  pointed: { model: "chosen", extract: "absent" },
  questions: { model: "written", extract: "core" },
} as const;

export type OriginLabelKind = keyof typeof LABELS;

export const getOriginMessageKey = (
  kind: OriginLabelKind,
  { origin }: Pick<Part, "origin">,
): `origin.${(typeof LABELS)[OriginLabelKind][Part["origin"]]}` => `origin.${LABELS[kind][origin]}`;
