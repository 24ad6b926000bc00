import { createEssayView, type Essay } from "#engines/essay/essay";
import { revisionSchema } from "#engines/essay/revision";
import { getSentencesByNumber } from "#engines/essay/sentence-numbers";
import { analysisSchema, type Screening } from "#engines/result/analysis";
import { buildResult, toNumberedApplication } from "#engines/result/result";
import { buildCriterionFindings } from "#lib/features/screening/get-case";
import type { AppealReading, AppealRevision, AppealScreening } from "./appeal.ts";
import type { AppealRows } from "./load-appeal-rows.ts";
import { findFirstOpenedAt, getPartNamesAsOf, getRevisionVersion } from "./row-lookups.ts";

const createStoredView = (revision: unknown): Essay<"stored"> =>
  createEssayView(revisionSchema.parse(revision), "stored");

export function buildRevisions({ applicant, revisions, flags }: AppealRows): AppealRevision[] {
  return revisions.map((revision) => {
    const liveFlags = revision === revisions.at(-1) ? flags.map((flag) => ({ ...flag, archivedAt: null })) : [];
    return {
      version: revision.version,
      at: revision.createdAt,
      application: toNumberedApplication(applicant.externalId, createStoredView(revision)),
      flags: [...revision.archivedFlags, ...liveFlags].map(
        ({ kind, answer, sentences, verdict, judge, archivedAt }) => ({
          ...{ kind, answer, sentences, verdict, archivedAt },
          judge: judge?.name ?? null,
        }),
      ),
    };
  });
}

/** Omits the suggestion, which only the case reveals, and the precedents, which are other applicants' data. */
async function buildScreening(screening: Screening, essay: Essay<"stored">): Promise<AppealScreening> {
  const { contradictions, brief, challenge } = screening;
  const findings = (await buildCriterionFindings(screening)).map((finding) => ({
    ...finding,
    quotes: getSentencesByNumber(essay, finding.cites).map(({ text }) => text),
  }));
  return { findings, contradictions, brief, challenge };
}

export function buildReadings(rows: AppealRows): Promise<AppealReading[]> {
  const { applicant, results, revisions, views } = rows;
  return Promise.all(
    results.map(async (row) => {
      const essay = createStoredView(revisions.find(({ id }) => id === row.revisionId));
      const analysis = analysisSchema.parse(row.analysis);
      return {
        version: row.version,
        madeAt: row.createdAt,
        shown: views.some(({ resultId }) => resultId === row.id) || (row === results.at(-1) && !applicant.optedOut),
        firstOpenedAt: findFirstOpenedAt(rows, row.id) ?? null,
        revisionVersion: getRevisionVersion(rows, row.revisionId),
        names: getPartNamesAsOf(rows, row.run.talentModelId),
        result: buildResult(applicant.externalId, essay, analysis),
        screening: analysis.screening && (await buildScreening(analysis.screening, essay)),
      };
    }),
  );
}
