import type { Part, Summary } from "#engines/result/analysis";
import { createModelPart, hasFailed, isModelWritten } from "#engines/result/part";

/** Outcome counts for a set of parts, computed without a model. */
export interface PartCounts {
  partCount: number;
  /** Parts whose first draft was accepted. */
  firstPassCount: number;
  /** Parts with at least one rejected draft. */
  rejectedCount: number;
  /** Parts with a rejected draft and a later accepted one. */
  recoveredCount: number;
  fallbackCount: number;
  failedCount: number;
  /** Questions that the policy filter removed. */
  removedCount: number;
}

type CountablePart = Part & { refusals?: Summary["refusals"]; withheld?: number };

export function countParts(allParts: CountablePart[]): PartCounts {
  const parts = allParts
    .filter(({ fallbackReason }) => fallbackReason !== "blank")
    // A kept part was counted by the run that wrote it, so it counts here only as a failure.
    .map((part): CountablePart => (part.rerunFailed ? { ...createModelPart(part.id), status: "failed" } : part));
  const rejectedParts = parts.filter(({ refusals }) => refusals?.length);
  const recoveredCount = rejectedParts.filter(isModelWritten).length;
  return {
    partCount: parts.length,
    firstPassCount: parts.filter(isModelWritten).length - recoveredCount,
    rejectedCount: rejectedParts.length,
    recoveredCount,
    fallbackCount: parts.filter(({ origin }) => origin === "extract").length,
    failedCount: parts.filter(hasFailed).length,
    removedCount: parts.reduce((sum, { status, withheld = 0 }) => sum + (status === "ok" ? withheld : 0), 0),
  };
}
