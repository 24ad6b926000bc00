import type { Language } from "#engines/essay/language";
import { toNumberedApplication } from "#engines/result/result";
import { type Actor, authorize } from "#lib/core/access/permissions";
import { loadApplicant } from "#lib/core/applicants/load-applicant";
import { authorizeUnmasked } from "#lib/core/applicants/resolve-view";
import { writeAuditEvent } from "#lib/core/audit/audit";
import { getVisibleCase } from "#lib/features/screening/get-case";
import { getPartNames } from "#lib/features/talent/versions";
import { db } from "#lib/platform/db/client";
import type { Appeal } from "./appeal.ts";
import { buildAnnotations } from "./build-corrections.ts";
import { buildCurrentBasis, buildDecisions } from "./build-decisions.ts";
import { buildHistory } from "./build-history.ts";
import { buildCurrentRatings, buildSubmissions } from "./build-ratings.ts";
import { buildReadings, buildRevisions } from "./build-versions.ts";
import { describeMethod } from "./describe-method.ts";
import { loadAppealRows } from "./load-appeal-rows.ts";
import { getReadingVersion, getRound } from "./row-lookups.ts";

export async function getAppeal(actor: Actor | undefined, applicantId: string, locale: Language): Promise<Appeal> {
  authorize(actor, "inspect");
  authorizeUnmasked(actor);
  const applicant = await loadApplicant(actor, { id: applicantId }, "appeal");
  const { row, cycle, name, essay } = applicant;
  // An opt-out hides the case from readers, but not from the packet.
  const visibleCase = await getVisibleCase(actor, { ...applicant, row: { ...row, optedOut: false } });
  const rows = await loadAppealRows(actor, row, locale);
  const inactiveEntries = await db.roundEntry.findMany({
    where: { applicantId, isActive: false, choice: { not: null } },
  });
  const screening = visibleCase && { ...visibleCase, readingVersion: getReadingVersion(rows, visibleCase.resultId) };
  const [revisions, readings, submissions] = [buildRevisions(rows), await buildReadings(rows), buildSubmissions(rows)];
  const calls = rows.calls.map(({ stage, attempt, model, promptVersion, outcome, createdAt, resultVersion }) => ({
    ...{ stage, attempt, model, promptVersion, outcome },
    at: createdAt,
    readingVersion: resultVersion,
  }));

  return {
    schemaVersion: 1,
    madeAt: new Date(),
    cycle: cycle.name,
    name,
    optedOut: row.optedOut,
    application: toNumberedApplication(row.externalId, essay),
    flags: rows.flags.map(({ kind, answer, sentences, verdict }) => ({ kind, answer, sentences, verdict })),
    method: describeMethod({ readings, calls, screening }, locale),
    names: getPartNames(rows.talentVersions, locale),
    roundNames: Object.fromEntries(rows.rounds.map((round) => [round.key, round.name[locale]])),
    decisions: buildDecisions(rows, submissions),
    suspendedRounds: inactiveEntries.map(({ roundId }) => getRound(rows, roundId).key),
    current: rows.decisions.length ? undefined : await buildCurrentBasis(rows, submissions, applicant),
    history: buildHistory(rows, { revisions, readings, screening, submissions }),
    revisions,
    readings,
    screening,
    annotations: buildAnnotations(rows),
    ratingsWithheld: rows.withheldRoundIds.size > 0,
    ratings: buildCurrentRatings(rows, essay.revision),
    calls,
  };
}

/** Returns the same data as `getAppeal`, and audits it as an export. */
export async function exportAppeal(actor: Actor | undefined, applicantId: string, locale: Language): Promise<Appeal> {
  authorize(actor, "inspect");
  const appeal = await getAppeal(actor, applicantId, locale);
  const { cycleId } = await db.applicant.findUniqueOrThrow({ where: { id: applicantId } });
  await writeAuditEvent(actor, "exported", "appeal", { cycleId, applicantId });
  return appeal;
}
