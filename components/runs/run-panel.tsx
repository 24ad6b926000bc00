"use client";

import Link from "next/link";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { ActionButton } from "#components/forms/action-button";
import type { ServerAction } from "#components/hooks/use-action-mutation";
import { Meter } from "#components/ui/meter";
import { Notice } from "#components/ui/notice";
import { type AnalysisState, getAnalysisState, listRunNotes } from "#lib/features/runs/analysis-state";
import type { Progress } from "#lib/features/runs/get-progress";
import { ModelSetupHelp } from "./model-setup-help.tsx";
import { type ControlAction, RunControls } from "./run-controls.tsx";
import { RunCost } from "./run-cost.tsx";
import { useRunProgress } from "./use-run-progress.tsx";

interface Props {
  cycleId: string;
  /** The progress that the rest of the page was rendered with. */
  initialProgress: Progress;
  /** Undefined without the `manageCycles` permission. */
  actions?: {
    startRun: ServerAction<{ cycleId: string; trial?: boolean; failedOnly?: boolean }>;
    controlRun: ControlAction;
  };
}

/** The states that report on finished work, and so list the outcomes instead of a hint. */
const isSettled = (state: AnalysisState): state is "finished" | "failed" | "blocked" =>
  state === "finished" || state === "failed" || state === "blocked";

export function RunPanel({ cycleId, initialProgress, actions }: Props): ReactNode {
  const t = useTranslations();
  const { progress, isOffline } = useRunProgress(cycleId, initialProgress, actions ? 1000 : 3000);
  const { run, applicants, runnableCount, hasModel, trialSize, approvedBy } = progress;
  const outcomes = (["model", "mixed", "extract", "failed"] as const).filter((outcome) => applicants[outcome]);

  function formatTimeLeft(seconds?: number): string {
    if (seconds === undefined) return t("run.estimating");
    const minutes = Math.ceil(seconds / 60);
    return seconds < 60
      ? t("run.secondsLeft", { seconds })
      : t("run.timeLeft", { hours: Math.floor(minutes / 60), minutes: minutes % 60 });
  }

  const state = getAnalysisState(progress);
  const isCompact = isSettled(state);
  const headingCounts: Partial<Record<AnalysisState, number>> = {
    ready: applicants.none - (hasModel ? progress.blockedUnanalyzedCount : 0),
    outdated: progress.outdatedCount,
    unscreened: progress.unscreenedCount,
    failed: applicants.failed,
    blocked: applicants.none,
  };
  const canStart = runnableCount > (hasModel ? applicants.failed : 0);
  const screensOnly = !hasModel && runnableCount === progress.unscreenedCount;
  const counts = outcomes.map((outcome) => t(`run.count.${outcome}`, { count: applicants[outcome] }));
  const summary = [...counts, ...(approvedBy ? [t("run.approvedBy", { name: approvedBy })] : [])].join(" · ");
  const startLabels: Partial<Record<AnalysisState, string>> = {
    tried: t("run.approve", { count: runnableCount }),
    ready: t(hasModel ? "run.start" : "run.startWithoutModel"),
  };
  const statusLink = actions && (
    <Link href="/admin/status" className="underline">
      {t("status.open")}
    </Link>
  );

  return (
    <section
      aria-label={t("run.title")}
      className={`space-y-3 rounded-xl border bg-paper px-5 ${isCompact ? "py-3" : "py-5"}`}
    >
      <div className="flex flex-wrap items-center gap-2">
        <div
          className={`mr-auto flex flex-wrap gap-x-3 gap-y-1 ${isCompact ? "items-baseline" : "flex-col"}`}
          aria-live="polite"
        >
          <h2 className="font-semibold">{t(`run.${state}`, { count: headingCounts[state] ?? 0 })}</h2>
          <p className="text-sm text-soft">{isSettled(state) ? summary : t(`run.${state}Hint`)}</p>
        </div>
        {actions && run && (
          <RunControls cycleId={cycleId} isPaused={state === "paused"} controlRun={actions.controlRun} />
        )}
        {actions && !run && hasModel && applicants.failed > 0 && (
          <ActionButton action={actions.startRun} input={{ cycleId, failedOnly: true }}>
            {t("run.retry", { count: applicants.failed })}
          </ActionButton>
        )}
        {actions && !run && trialSize && (
          <ActionButton action={actions.startRun} input={{ cycleId, trial: true }}>
            {t("run.trial", { count: trialSize })}
          </ActionButton>
        )}
        {actions && !run && canStart && (
          <ActionButton action={actions.startRun} input={{ cycleId }} variant={isCompact ? "outline" : "primary"}>
            {startLabels[state] ?? t(screensOnly ? "screening.run" : "run.redo", { count: runnableCount })}
          </ActionButton>
        )}
      </div>
      {run && (
        <div className="space-y-2">
          <Meter label={t("run.title")} value={run.done} max={run.total} />
          <p className="flex justify-between text-sm text-soft tabular-nums">
            <span>{t("run.progress", { done: run.done, total: run.total })}</span>
            {state === "running" && <span>{formatTimeLeft(run.secondsLeft)}</span>}
          </p>
        </div>
      )}
      {actions && isCompact && canStart && <p className="text-sm text-soft">{t("run.redoHint")}</p>}
      {actions &&
        listRunNotes(progress).map(([note, count]) => (
          <p key={note} className="text-sm text-soft">
            {t(`run.notes.${note}`, { count })}
          </p>
        ))}
      {actions && progress.cost && <RunCost {...progress.cost} />}
      {run?.problem && (
        <Notice tone={run.status === "paused" ? "danger" : "warn"} title={t(`run.problem.${run.problem}`)}>
          {statusLink}
        </Notice>
      )}
      {!run && applicants.failed > 0 && (
        <Notice
          tone="warn"
          title={t(hasModel ? "run.failedCause" : "run.failedWithoutModel", { count: applicants.failed })}
        >
          {hasModel && statusLink}
        </Notice>
      )}
      {progress.alignmentBlockedCount > 0 && (
        <Notice tone="warn" title={t("run.held", { count: progress.alignmentBlockedCount })}>
          <Link href="?flag=held" className="underline">
            {t("run.checkHeld")}
          </Link>
        </Notice>
      )}
      {isOffline && <Notice tone="warn" title={t("errors.offline")} />}
      {actions && !hasModel && <ModelSetupHelp isCompact={state !== "ready"} />}
    </section>
  );
}
