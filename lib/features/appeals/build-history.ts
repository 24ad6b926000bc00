import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import type { NumberedApplication } from "#engines/result/result";
import { FlagVerdict } from "#lib/platform/db/generated/enums";
import type { Appeal, AppealEvent, AppealSubmission, RevisionChange } from "./appeal.ts";
import { toCorrection } from "./build-corrections.ts";
import type { AppealRows } from "./load-appeal-rows.ts";
import { getReadingVersion, getRevisionVersion, getRound } from "./row-lookups.ts";

const optOutDetailSchema = z.object({ optedOut: z.boolean() });
/** An event from before `flagId` was logged does not identify its flag. */
const flagDetailSchema = z.object({ verdict: z.enum(FlagVerdict).nullable(), flagId: z.uuid().optional() });

function listRevisionChanges(previous: NumberedApplication, next: NumberedApplication): RevisionChange[] {
  const selectors: Record<RevisionChange, (application: NumberedApplication) => unknown> = {
    answers: ({ answers }) => answers.filter(({ kind }) => kind === "essay"),
    cv: ({ answers }) => answers.filter(({ kind }) => kind === "cv"),
    role: ({ role }) => role,
  };
  return (Object.keys(selectors) as RevisionChange[]).filter(
    (change) => !isDeepStrictEqual(selectors[change](previous), selectors[change](next)),
  );
}

function* listApplicationEvents(rows: AppealRows, revisions: Appeal["revisions"]): Generator<AppealEvent> {
  for (const [index, { version, at, application }] of revisions.entries()) {
    const changes = listRevisionChanges(revisions[index - 1]?.application ?? application, application);
    yield { type: "revision", at, revisionVersion: version, role: application.role, changes };
  }
  for (const { field, previousValue, newValue, createdAt } of rows.identityChanges)
    yield { type: "identity", at: createdAt, field, previousValue, newValue };
  const archivedFlags = rows.revisions.flatMap((revision) => revision.archivedFlags);
  for (const { subject, detail, at, author } of rows.changes) {
    if (subject === "optOut") yield { type: "optOut", at, author, ...optOutDetailSchema.parse(detail) };
    if (subject !== "flag") continue;
    const { verdict, flagId } = flagDetailSchema.parse(detail);
    const flag = rows.flags.find(({ id }) => id === flagId) ?? archivedFlags.find((row) => row.flagId === flagId);
    yield { type: "flagVerdict", at, author, verdict, flag: flag && { kind: flag.kind, answer: flag.answer } };
  }
}

function* listFindingEvents(rows: AppealRows, { readings, screening }: HistorySource): Generator<AppealEvent> {
  for (const { version: readingVersion, revisionVersion, madeAt, firstOpenedAt } of readings) {
    yield { type: "reading", at: madeAt, readingVersion, revisionVersion };
    if (firstOpenedAt) yield { type: "readingOpened", at: firstOpenedAt, readingVersion, revisionVersion };
  }
  for (const row of rows.annotations) {
    // An annotation moves to a new revision that keeps its text. Its result names the revision that its author saw.
    const { revisionId } = rows.results.find(({ id }) => id === row.resultId) ?? row;
    const fields = { correction: toCorrection(row), revisionVersion: getRevisionVersion(rows, revisionId) };
    yield { type: "correction", at: row.createdAt, ...fields };
    if (row.retractedAt) yield { type: "retraction", at: row.retractedAt, ...fields };
  }
  for (const { at, reviewer: author, choice, reason, resultId } of screening?.signOffs ?? [])
    yield {
      type: "signOff",
      at: new Date(at),
      author,
      choice,
      reason,
      readingVersion: getReadingVersion(rows, resultId),
    };
}

function* listRoundEvents(rows: AppealRows, submissions: AppealSubmission[]): Generator<AppealEvent> {
  for (const submission of submissions) yield { type: "submission", at: submission.at, submission };
  for (const {
    roundId,
    reviewerId,
    reviewer,
    conflict,
    conflictAt,
    submissions: [first],
  } of rows.assignments) {
    const fields = { round: getRound(rows, roundId).key, reader: reviewer.name };
    if (first?.firstSubmittedAt) yield { type: "lostSubmission", at: first.firstSubmittedAt, ...fields };
    // A conflict from before `conflictAt` was stored has its time in the audit log.
    const at =
      conflictAt ??
      rows.changes.find(({ actorId, detail }) => actorId === reviewerId && Object(detail).steppedAside)?.at;
    if (conflict !== null && at) yield { type: "conflict", at, ...fields, reason: conflict };
  }
  for (const { roundId, score, author, createdAt } of rows.scores)
    yield { type: "score", at: createdAt, round: getRound(rows, roundId).key, author: author.name, score };
  for (const [decisionIndex, { createdAt }] of rows.decisions.entries())
    yield { type: "decision", at: createdAt, decisionIndex };
  for (const { roundId, state, author, approver, reason, createdAt: at } of rows.roundEvents)
    yield { type: "roundState", at, round: getRound(rows, roundId).key, state, author: author.name, approver, reason };
}

type HistorySource = Pick<Appeal, "revisions" | "readings" | "screening"> & { submissions: AppealSubmission[] };

/** Returns every event in the applicant's record, oldest first. */
export function buildHistory(rows: AppealRows, source: HistorySource): AppealEvent[] {
  return [
    ...listApplicationEvents(rows, source.revisions),
    ...listFindingEvents(rows, source),
    ...listRoundEvents(rows, source.submissions),
  ].sort((a, b) => a.at.getTime() - b.at.getTime());
}
