import { filterAnnotationsInEffect } from "#lib/features/review/annotations-in-effect";
import type { Appeal, AppealCorrection } from "./appeal.ts";
import type { AppealRows } from "./load-appeal-rows.ts";
import { getRevisionVersion } from "./row-lookups.ts";

export const toCorrection = ({
  kind,
  target,
  sentence,
  text,
  author,
  createdAt,
}: AppealRows["annotations"][number]): AppealCorrection => ({
  kind,
  target,
  sentence,
  text,
  author: author.name,
  at: createdAt,
});

/** Returns the unretracted corrections of every revision: each author's latest for each target. */
export function buildAnnotations(rows: AppealRows): Appeal["annotations"] {
  const unretracted = rows.annotations.filter(({ retractedAt }) => !retractedAt);
  const groups = Map.groupBy(unretracted, ({ revisionId, authorId }) => `${revisionId} ${authorId}`);
  const latest = new Set([...groups.values()].flatMap(filterAnnotationsInEffect));
  return unretracted
    .filter((row) => latest.has(row))
    .map((row) => ({ ...toCorrection(row), revisionVersion: getRevisionVersion(rows, row.revisionId) }));
}
