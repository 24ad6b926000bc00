import { normalizeName, stripLeadingZeros } from "#lib/core/applicants/match-id";
import { type Difference, listDifferences } from "./list-differences.ts";
import type { ImportPlan, PlannedRow } from "./plan-import.ts";

/** The first `MAX_LISTED` items, and the total count. */
export interface Listing<T> {
  count: number;
  items: T[];
}

export interface IdPair {
  from: string;
  to: string;
}

export interface ChangedApplicant {
  /** The stored applicant's id. */
  id: string;
  name: string;
  differences: Difference[];
  /** The number of stored answers that the row omits or repeats. */
  retainedAnswerCount: number;
}

/** A comparison of a table's rows with a cycle's applicants, before the admin's choices are applied. */
export interface Comparison {
  addedCount: number;
  identicalCount: number;
  changed: Listing<ChangedApplicant>;
  nameConflicts: Listing<ChangedApplicant>;
  erased: Listing<{ id: string; name: string }>;
  /** Pairs of a file's id and the stored id that differs by leading zeros. */
  unpaddedIds: Listing<IdPair>;
  /** Pairs of a row number and its generated id. */
  generatedIds: Listing<IdPair>;
  /** Pairs of a stored applicant's generated id and their new id. */
  idChanges: Listing<IdPair>;
  /** Pairs of a row to add and a stored applicant with the same name or number. */
  possibleDuplicates: Listing<IdPair>;
}

export const MAX_LISTED = 200;

const createListing = <T, Item>(values: T[], describe: (value: T) => Item): Listing<Item> => ({
  count: values.length,
  items: values.slice(0, MAX_LISTED).map(describe),
});

function describeChange({ match, application }: PlannedRow): ChangedApplicant {
  const stored = "stored" in match ? match.stored : application;
  return {
    id: stored.id,
    name: stored.name,
    differences: listDifferences(stored, application),
    retainedAnswerCount: stored.answers.filter(({ text }, index) => text && text === application.answers[index]?.text)
      .length,
  };
}

function findPossibleDuplicates(added: PlannedRow[], { identities }: ImportPlan): IdPair[] {
  const named = identities.filter(({ name }) => name);
  const byName = new Map(named.map(({ id, name }) => [normalizeName(name), id]));
  const generatedByName = new Map(
    named.filter(({ hasGeneratedId }) => hasGeneratedId).map(({ id, name }) => [normalizeName(name), id]),
  );
  const byUnpaddedId = new Map(
    identities.filter(({ hasGeneratedId }) => !hasGeneratedId).map(({ id }) => [stripLeadingZeros(id), id]),
  );
  return added.flatMap(({ match: { row } }) => {
    const name = normalizeName(row.name);
    const storedId = row.hasGeneratedId
      ? byName.get(name)
      : (byUnpaddedId.get(stripLeadingZeros(row.id)) ?? generatedByName.get(name));
    return storedId === undefined ? [] : [{ from: row.hasGeneratedId ? row.name : row.id, to: storedId }];
  });
}

export function describePlan(plan: ImportPlan): Comparison {
  const {
    added = [],
    identical = [],
    undecided = [],
    erased = [],
  } = Object.groupBy(plan.rows, ({ outcome }) => outcome);
  const toIdPair = ({ match, application }: PlannedRow): IdPair => ({ from: match.row.id, to: application.id });
  const hasOtherName = ({ match }: PlannedRow): boolean => match.kind === "otherName";
  return {
    addedCount: added.length,
    identicalCount: identical.length,
    changed: createListing(
      undecided.filter((row) => !hasOtherName(row)),
      describeChange,
    ),
    nameConflicts: createListing(undecided.filter(hasOtherName), describeChange),
    erased: createListing(erased, ({ match: { row } }) => ({ id: row.id, name: row.name })),
    unpaddedIds: createListing(
      plan.rows.filter(({ match }) => match.kind === "unpaddedId"),
      toIdPair,
    ),
    generatedIds: createListing(
      added.filter(({ match, application }) => match.row.id !== application.id),
      toIdPair,
    ),
    idChanges: createListing(
      plan.idChanges.filter(({ oldId, newId }) => oldId !== newId),
      ({ oldId, newId }) => ({ from: oldId, to: newId }),
    ),
    possibleDuplicates: createListing(findPossibleDuplicates(added, plan), (pair) => pair),
  };
}
