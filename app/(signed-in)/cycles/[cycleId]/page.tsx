import type { ReactNode } from "react";
import { ApplicantFilters } from "#components/applicant-list/applicant-filters";
import { ApplicantTable } from "#components/applicant-list/applicant-table";
import { EmptyCycle } from "#components/applicant-list/empty-cycle";
import { ImportResultNotice } from "#components/import/import-result-notice";
import { InterviewDays } from "#components/kit/interview-days";
import { ScoreUploadButton } from "#components/rounds/score-upload";
import { RunPanel } from "#components/runs/run-panel";
import { InvalidFilter } from "#components/ui/invalid-filter";
import { RoundSwitch } from "#components/ui/round-switch";
import { can } from "#lib/core/access/permissions";
import { filterSchema, toQueryString } from "#lib/core/applicants/filter";
import { selectRound } from "#lib/core/rounds/round";
import { getCycle } from "#lib/features/cycles/get-cycle";
import { getImportResult } from "#lib/features/imports/get-import-result";
import { listInterviewDays } from "#lib/features/kits/get-kit";
import { listReaders } from "#lib/features/people/list-people";
import { listApplicants } from "#lib/features/review/list-applicants";
import { getProgress } from "#lib/features/runs/get-progress";
import { controlRunAction, startRunAction } from "../../../actions/cycles.ts";
import {
  assignReadersAction,
  confirmPairingAction,
  decideApplicantsAction,
  previewDecisionAction,
  resolveSelectionAction,
} from "../../../actions/review.ts";
import { loadPage, type PageProps, parseUrlId, parseUrlIds, requireActor } from "../../../server/session.ts";

export default async function ApplicantsPage({ params, searchParams }: PageProps<"cycleId">): Promise<ReactNode> {
  const cycleId = parseUrlId((await params).cycleId);
  const { data: requestedFilter, error } = filterSchema.safeParse(await searchParams);
  if (error) return <InvalidFilter issues={error.issues} />;
  // Load progress before the list: `RunPanel` refreshes the page when progress is stale, but cannot detect a stale
  // list.
  const progress = await loadPage((actor) => getProgress(actor, cycleId));
  const [cycle, list, readers] = await loadPage((actor) =>
    Promise.all([getCycle(actor, cycleId), listApplicants(actor, cycleId, requestedFilter), listReaders(actor)]),
  );
  const round = selectRound(cycle.rounds, requestedFilter.round);
  const filter = { round: round.key, ...requestedFilter };
  const days = await loadPage((actor) => listInterviewDays(actor, round));
  if (!cycle.roles.length) return <EmptyCycle />;
  const [uploadId] = parseUrlIds((await searchParams).imported);
  const importResult = uploadId && (await loadPage((actor) => getImportResult(actor, cycleId, uploadId)));
  const runActions = can(await requireActor(), "manageCycles")
    ? { startRun: startRunAction, controlRun: controlRunAction }
    : undefined;
  return (
    <>
      {importResult && <ImportResultNotice result={importResult} />}
      <RunPanel cycleId={cycleId} initialProgress={progress} actions={runActions} />
      <div
        className={`mb-1 flex flex-wrap items-start gap-x-4 gap-y-2 *:last:flex-1 ${cycle.rounds.length > 2 ? "*:first:basis-full" : ""}`}
      >
        <RoundSwitch rounds={cycle.rounds} current={round} />
        {runActions && round.kind === "assessment" && round.state === "open" && <ScoreUploadButton round={round} />}
        <ApplicantFilters
          hasScores={round.kind === "assessment"}
          roles={cycle.roles}
          filter={filter}
          reader={readers.find(({ id }) => id === filter.reader)?.name}
        />
      </div>
      {days.length > 0 && (
        <div className="mt-3 mb-1">
          <InterviewDays round={round} days={days} />
        </div>
      )}
      <ApplicantTable
        key={toQueryString(filter)}
        {...{ cycle, round, filter, readers, ...list }}
        actions={{
          assignReaders: assignReadersAction,
          confirmPairing: runActions && confirmPairingAction,
          resolveSelection: resolveSelectionAction,
          previewDecision: previewDecisionAction,
          decideApplicants: decideApplicantsAction,
        }}
      />
    </>
  );
}
