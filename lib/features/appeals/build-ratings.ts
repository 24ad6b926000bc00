import { cardSchema } from "#lib/core/applicants/scorecard";
import { readSubmittedCard } from "#lib/core/applicants/scorecard-visibility";
import { roundFormSchema } from "#lib/core/rounds/form";
import { computeWeightedRating } from "#lib/core/rounds/weights";
import type { Appeal, AppealSubmission } from "./appeal.ts";
import type { AppealRows } from "./load-appeal-rows.ts";
import { getPartNamesAsOf, getReadingVersion, getRevisionVersion, getRound } from "./row-lookups.ts";

/** Returns every submission that the actor may see, oldest first. */
export function buildSubmissions(rows: AppealRows): AppealSubmission[] {
  const submissions = rows.assignments.flatMap(({ reviewer, submissions }) =>
    submissions.map((row): AppealSubmission => {
      const card = cardSchema.parse(row.content);
      const { version, weights, briefing } = roundFormSchema.parse(row.form);
      const names = getPartNamesAsOf(rows, row.talentModelId).competencies;
      return {
        id: row.id,
        round: getRound(rows, row.roundId).key,
        reader: reviewer.name,
        version: row.version,
        at: row.createdAt,
        revisionVersion: getRevisionVersion(rows, row.revisionId),
        readingVersion: row.resultId === null ? null : getReadingVersion(rows, row.resultId),
        form: { version, weights, briefing },
        competencyNames: Object.fromEntries(Object.keys(card.competencies).map((id) => [id, names[id] ?? id])),
        weightedRating: computeWeightedRating(card.competencies, weights),
        ...card,
      };
    }),
  );
  return submissions.sort((a, b) => a.at.getTime() - b.at.getTime());
}

/** Returns each reviewer's current rating, by round. Its citations are mapped to `revisionHash` where still valid. */
export function buildCurrentRatings(rows: AppealRows, revisionHash: string): Appeal["ratings"] {
  return rows.rounds.flatMap((round) =>
    rows.assignments.flatMap(({ roundId, reviewer, submissions, submissionId, outdatedBy }) => {
      const [first] = submissions;
      const submission = submissions.find(({ id }) => id === submissionId);
      const card = submission && readSubmittedCard({ submission, outdatedBy }, revisionHash);
      if (roundId !== round.id || !first || !submission || !card) return [];
      const amended = submission.version > 1;
      return {
        round: round.key,
        reader: reviewer.name,
        at: first.firstSubmittedAt ?? first.createdAt,
        amended,
        amendedAt: amended ? submission.createdAt : null,
        isOutdated: outdatedBy !== null,
        ...card,
      };
    }),
  );
}
