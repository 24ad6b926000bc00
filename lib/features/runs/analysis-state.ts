// Browser code imports this module, so it has no runtime imports.
import type { Progress } from "./get-progress.ts";

const hasUnblockedWork = ({ hasModel, applicants, blockedUnanalyzedCount }: Progress): boolean =>
  applicants.none > (hasModel ? blockedUnanalyzedCount : 0);

/** The condition of each state, in order of precedence. If none holds, the state is `finished`. */
const CONDITIONS = {
  paused: ({ run }) => run?.status === "paused",
  waiting: ({ run }) => Boolean(run?.problem),
  running: ({ run }) => run !== undefined,
  tried: ({ awaitsApproval, runnableCount }) => awaitsApproval && runnableCount > 0,
  ready: hasUnblockedWork,
  outdated: ({ outdatedCount }) => outdatedCount > 0,
  unscreened: ({ unscreenedCount }) => unscreenedCount > 0,
  cancelled: ({ wasCancelled, runnableCount }) => wasCancelled && runnableCount > 0,
  failed: ({ applicants }) => applicants.failed > 0,
  blocked: ({ applicants }) => applicants.none > 0,
  empty: ({ applicants }) => Object.values(applicants).every((count) => !count),
} satisfies Record<string, (progress: Progress) => boolean>;

export type AnalysisState = keyof typeof CONDITIONS | "finished";

/** Returns the state of a cycle's analysis. It depends on the applicants' results, not on how the last run ended. */
export const getAnalysisState = (progress: Progress): AnalysisState =>
  (Object.keys(CONDITIONS) as (keyof typeof CONDITIONS)[]).find((state) => CONDITIONS[state](progress)) ?? "finished";

type RunNote = "alsoUpdates" | "requiresModel" | "screensWithoutModel";

/** Returns what the next run does that the state's heading does not say, each with its number of applicants. */
export function listRunNotes(progress: Progress): [note: RunNote, count: number][] {
  const { run, hasModel, runnableCount, outdatedCount, outdatedModelCount, unscreenedCount } = progress;
  if (run) return [];
  const headingCounts: Partial<Record<AnalysisState, number>> = {
    outdated: outdatedCount,
    unscreened: unscreenedCount,
  };
  const notes: [RunNote, number][] = hasModel
    ? [["alsoUpdates", runnableCount - (headingCounts[getAnalysisState(progress)] ?? runnableCount)]]
    : [
        ["requiresModel", outdatedModelCount],
        ["screensWithoutModel", unscreenedCount],
      ];
  return notes.filter(([, count]) => count > 0);
}
