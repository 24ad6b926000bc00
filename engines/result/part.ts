import type { Provenance } from "#engines/model/batch-completer";
import type { Part } from "./analysis.ts";
import { getJournalPartId } from "./part-id.ts";
import { type PartSource, STAGE_NAMES, STAGES } from "./stages.ts";

export type FallbackCause = NonNullable<Part["fallbackReason"]> | "failed";

const NO_PROVENANCE = { model: null, promptVersion: null };

export const createModelPart = (id: string, provenance?: Provenance): Part => ({
  id,
  origin: "model",
  status: "ok",
  ...(provenance ?? NO_PROVENANCE),
});

/** Returns a failed part with `emptyContent` if `cause` is "failed", and otherwise a part built by `extract`. */
export function createFallbackPart<T>(id: string, cause: FallbackCause, emptyContent: T, extract: () => T): Part & T {
  if (cause === "failed") return { ...createModelPart(id), status: "failed", ...emptyContent };
  return { id, origin: "extract", status: "ok", fallbackReason: cause, ...NO_PROVENANCE, ...extract() };
}

export const isModelWritten = ({ origin, status }: Part): boolean => origin === "model" && status === "ok";

/** Returns whether a run without a model extracted `parts`, and none of them came from a model. */
export const isExtractedWithoutModel = (parts: (Part | null)[]): boolean =>
  parts.some((part) => part?.fallbackReason === "no-model") && !parts.some((part) => part?.origin === "model");

/** Returns whether the latest run failed on `part`, even if an earlier version of it was kept. */
export const hasFailed = ({ origin, status, rerunFailed }: Part): boolean =>
  rerunFailed === true || (origin === "model" && status !== "ok");

/** Returns whether `part` is an extract because its text is blank or entirely private. */
export function hasNoUsableInput({ id, fallbackReason }: Part, { summary }: PartSource): boolean {
  if (fallbackReason !== "policy") return fallbackReason === "blank";
  const summaryId = getJournalPartId(id);
  return [summary.overall, ...summary.answers].some((part) => part?.id === summaryId && part.status === "withheld");
}

const FIELD_READERS = STAGE_NAMES.flatMap((stage) => Object.entries(STAGES[stage].fields));

/** Returns all parts by `Analysis` field. A field that `source` lacks is omitted. */
export function groupPartsByField(source: PartSource): Record<string, Part[]> {
  const entries = FIELD_READERS.map(([field, readParts]) => [field, readParts(source)]);
  return Object.fromEntries(entries.filter(([, parts]) => parts));
}

/** Returns the drafted parts by stage name. By-products such as keywords have no drafts, and are omitted. */
export const groupDraftedPartsByStage = (source: PartSource): Record<string, Part[]> =>
  Object.fromEntries(Object.entries(groupPartsByField(source)).filter(([field]) => field in STAGES));

export const listParts = (source: PartSource): Part[] => Object.values(groupPartsByField(source)).flat();

export const listDraftedParts = (source: PartSource): Part[] => Object.values(groupDraftedPartsByStage(source)).flat();

/** `failed` means that at least one part needs a re-run. */
export type Outcome = "model" | "mixed" | "extract" | "failed";

/** Extracts that no run could replace do not count, so that their applicant is not offered for a re-run for ever. */
export function getOutcome(analysis: PartSource): Outcome {
  const allParts = listParts(analysis);
  if (allParts.some(hasFailed)) return "failed";
  const parts = allParts.filter((part) => !hasNoUsableInput(part, analysis));
  if (parts.every((part) => part.origin === "model")) return "model";
  return parts.every((part) => part.origin === "extract") ? "extract" : "mixed";
}
