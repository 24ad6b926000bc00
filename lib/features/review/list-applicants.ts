import { revisionSchema } from "#engines/essay/revision";
import { analysisSchema } from "#engines/result/analysis";
import { OVERALL_SUMMARY_ID } from "#engines/result/part-id";
import { type Actor, authorize } from "#lib/core/access/permissions";
import { type Filter, PAGE_SIZE } from "#lib/core/applicants/filter";
import { createApplicantListQuery } from "#lib/core/applicants/list-query";
import { authorizeUnmasked } from "#lib/core/applicants/resolve-view";
import {
  filterVisibleScorecards,
  type VisibleScorecard,
  WITH_SUBMISSION,
} from "#lib/core/applicants/scorecard-visibility";
import { writeDeduplicatedAuditEvent } from "#lib/core/audit/audit";
import { requireRound } from "#lib/core/rounds/round";
import { parseSearchWords } from "#lib/core/search/parse-query";
import { db } from "#lib/platform/db/client";
import type { BasisChange, DecisionChoice, Outcome } from "#lib/platform/db/generated/enums";
import { requireFound } from "#lib/platform/errors/require-found";

export interface ApplicantRow {
  id: string;
  code: string;
  name: string;
  roleId: string;
  outcome: Outcome | null;
  optedOut: boolean;
  queued: boolean;
  held: boolean;
  summary: string;
  corrected: boolean;
  /** The first occurrence of the first search word, with its context. */
  match?: [before: string, word: string, after: string];
  readers: (Pick<VisibleScorecard, "readerId" | "reader" | "state" | "outdatedBy"> & { overall: number | null })[];
  decision: DecisionChoice | null;
  /** Set if the application or the score changed after the decision. */
  outdatedBy: BasisChange | null;
  isSplit: boolean;
  score: number | null;
}

const MATCH_CONTEXT_CHARACTERS = 45;

/** Returns the page `filter.page`, or the last page if the list has become shorter. */
export async function listApplicants(
  actor: Actor | undefined,
  cycleId: string,
  filter: Filter,
): Promise<{ rows: ApplicantRow[]; total: number; page: number }> {
  authorize(actor, "browse");
  authorizeUnmasked(actor);
  const round = await requireRound(cycleId, filter.round);
  const list = await createApplicantListQuery(actor, round, filter);
  await writeDeduplicatedAuditEvent(actor, "unmasked", "list", { cycleId });
  const { page: requestedPage = 1, q = "" } = filter;
  const [word] = parseSearchWords(q);
  const firstAttempt = await list.getPage(requestedPage);
  const page = Math.min(requestedPage, Math.max(1, Math.ceil(firstAttempt.total / PAGE_SIZE)));
  const { ids, total } = page === requestedPage ? firstAttempt : await list.getPage(page);
  const applicants = await db.applicant.findMany({
    where: { id: { in: ids } },
    include: {
      entries: { where: { roundId: round.id } },
      assignments: { where: { roundId: round.id }, ...WITH_SUBMISSION },
      revisions: word ? { orderBy: { version: "desc" }, take: 1 } : false,
    },
    orderBy: { position: "asc" },
  });
  // The latest correction, if any, replaces the summary, as on the reading screen.
  const summaries = await db.$queryRaw<{ id: string; overall: unknown; corrected: string | null }[]>`
    SELECT DISTINCT ON (r."applicantId") r."applicantId" AS id,
      (SELECT analysis #> '{summary,overall}' FROM "Result" WHERE "revisionId" = r.id ORDER BY version DESC LIMIT 1) AS overall,
      (SELECT text FROM "Annotation" WHERE "revisionId" = r.id AND kind = 'correction' AND target = ${OVERALL_SUMMARY_ID} AND "retractedAt" IS NULL
        ORDER BY "createdAt" DESC LIMIT 1) AS corrected
    FROM "Revision" r WHERE r."applicantId" = ANY(${ids}::uuid[]) ORDER BY r."applicantId", r.version DESC`;

  const rows = applicants.map((applicant): ApplicantRow => {
    const { id, externalId, name, roleId, outcome, optedOut, queuedRunId, assignments } = applicant;
    const entry = requireFound(applicant.entries[0]);
    const { hidden, cards } = filterVisibleScorecards(actor, assignments, round);
    const { overall, corrected } = summaries.find((row) => row.id === id && !optedOut) ?? {};
    const overallSummary = analysisSchema.shape.summary.shape.overall.parse(overall ?? null);
    return {
      id,
      code: externalId,
      name,
      roleId,
      outcome,
      optedOut,
      held: applicant.alignmentBlocked,
      queued: queuedRunId !== null,
      corrected: Boolean(corrected),
      summary: corrected ?? overallSummary?.sentences.map(({ text }) => text).join(" ") ?? "",
      match: word
        ? findMatch(
            revisionSchema
              .parse(applicant.revisions[0])
              .answers.map(({ text }) => text)
              .join(" "),
            word,
          )
        : undefined,
      readers: cards.map(({ readerId, reader, state, outdatedBy, card }) => ({
        readerId,
        reader,
        state,
        outdatedBy,
        overall: card?.overall.rating ?? null,
      })),
      decision: entry.choice,
      outdatedBy: entry.outdatedBy,
      isSplit: !hidden && entry.reviewStatuses.includes("split"),
      score: entry.score,
    };
  });
  return { rows, total, page };
}

function findMatch(text: string, word: string): ApplicantRow["match"] {
  const matched = new RegExp(RegExp.escape(word), "i").exec(text);
  if (!matched) return undefined;
  const [start, end] = [matched.index, matched.index + matched[0].length];
  return [
    text.slice(Math.max(0, start - MATCH_CONTEXT_CHARACTERS), start).toWellFormed(),
    matched[0],
    text.slice(end, end + MATCH_CONTEXT_CHARACTERS).toWellFormed(),
  ];
}
