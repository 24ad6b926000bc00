import type { Round } from "#lib/core/rounds/round";
import { getPartNames, type PartNames } from "#lib/features/talent/versions";
import type { AppealRows } from "./load-appeal-rows.ts";

function requireRow<T extends { id: string }>(rows: T[], id: string): T {
  const row = rows.find((candidate) => candidate.id === id);
  if (!row) throw new Error(`The appeal packet refers to a missing row with id ${id}.`);
  return row;
}

export const getRound = (rows: AppealRows, roundId: string): Round => requireRow(rows.rounds, roundId);

export const getRevisionVersion = (rows: AppealRows, revisionId: string): number =>
  requireRow(rows.revisions, revisionId).version;

export const getReadingVersion = (rows: AppealRows, resultId: string): number =>
  requireRow(rows.results, resultId).version;

/** Returns the competency and area names as of `talentModelId`. Later versions of the talent model have no effect. */
export function getPartNamesAsOf({ talentVersions, locale }: AppealRows, talentModelId: string): PartNames {
  const { version } = requireRow(talentVersions, talentModelId);
  return getPartNames(
    talentVersions.filter((other) => other.version <= version),
    locale,
  );
}

export const findFirstOpenedAt = ({ views }: AppealRows, resultId: string): Date | undefined =>
  views.find((view) => view.resultId === resultId && view.via === "page")?.at;
