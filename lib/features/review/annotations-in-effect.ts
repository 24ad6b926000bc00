import type { Annotation, AnnotationKind } from "#lib/platform/db/generated/client";

/** The annotations that change a finding. The other kinds only rate it. */
export const CORRECTION_KINDS = ["correction", "mark", "dismissal"] as const satisfies AnnotationKind[];
export type CorrectionKind = (typeof CORRECTION_KINDS)[number];

/** Returns the latest of `annotations` for each target and sentence. They must be unretracted, and oldest first. */
export function filterAnnotationsInEffect<T extends Pick<Annotation, "target" | "sentence">>(annotations: T[]): T[] {
  const latestByTarget = new Map(annotations.map((row) => [`${row.target} ${row.sentence}`, row]));
  const latest = new Set(latestByTarget.values());
  return annotations.filter((row) => latest.has(row));
}
