import type { Application } from "#engines/essay/revision";
import { createIdMatcher, isNameCompatible, normalizeName } from "#lib/core/applicants/match-id";
import type { ApplicantIdentity } from "#lib/core/applicants/read-identities";
import { loadTombstoneMatcher, type TombstoneMatch } from "#lib/core/tombstones/tombstones";
import type { Prisma } from "#lib/platform/db/generated/client";
import { createContentMatcher, hashLongestAnswer } from "./match-content.ts";
import { iterateStoredApplications, readStoredApplications, type StoredApplication } from "./read-stored.ts";

/** A row and the applicant that it matches. `otherName` means a stored applicant's id with a different name. */
export type RowMatch = { row: Application } & (
  | { kind: "id" | "unpaddedId" | "content" | "otherName"; stored: StoredApplication }
  | { kind: "erased"; tombstone: TombstoneMatch }
  | { kind: "new" }
);

/**
 * Returns one match for each row, in order. No stored applicant is matched twice, and a generated id matches nothing.
 * With `requiresName`, ids that differ by leading zeros match only if both sides have a name.
 */
export async function matchRows(
  tx: Prisma.TransactionClient,
  cycleId: string,
  rows: Application[],
  { identities, requiresName }: { identities: ApplicantIdentity[]; requiresName: boolean },
): Promise<RowMatch[]> {
  const findTombstone = await loadTombstoneMatcher(tx, cycleId);
  const rowsWithIds = rows.filter(({ hasGeneratedId }) => !hasGeneratedId);
  const matchId = createIdMatcher(
    identities.filter(({ hasGeneratedId }) => !hasGeneratedId),
    rowsWithIds.map(({ id }) => id),
  );
  const rowsByStoredId = new Map<string, Application>();
  for (const row of rowsWithIds) {
    const identity = matchId(row.id, row.name);
    if (!identity) continue;
    const isCertain = identity.id === row.id || Boolean(row.name && identity.name);
    if (isCertain || !(requiresName || findTombstone(row)?.isExact)) rowsByStoredId.set(identity.id, row);
  }

  const matches = new Map<Application, RowMatch>();
  for (const stored of await readStoredApplications(tx, cycleId, [...rowsByStoredId.keys()])) {
    const row = rowsByStoredId.get(stored.id) as Application;
    const kind = stored.id !== row.id ? "unpaddedId" : isNameCompatible(stored.name, row.name) ? "id" : "otherName";
    matches.set(row, { row, kind, stored });
  }

  // A row under another name may have been added as a separate applicant before, with a generated id.
  const unresolved = rows.filter((row) => !matches.has(row) || matches.get(row)?.kind === "otherName");
  const unmatched = identities.filter(({ id }) => !rowsByStoredId.has(id));
  for (const hasGeneratedId of [false, true]) {
    const matchedIds = new Set(matches.values().map((match) => "stored" in match && match.stored.id));
    const candidates = unmatched.filter(
      (identity) => (hasGeneratedId || identity.hasGeneratedId) && !matchedIds.has(identity.id),
    );
    const group = unresolved.filter((row) => Boolean(row.hasGeneratedId) === hasGeneratedId && row.answers.length);
    for (const match of await matchByContent(tx, cycleId, group, candidates)) matches.set(match.row, match);
  }

  return rows.map((row): RowMatch => {
    const match = matches.get(row);
    if (match && match.kind !== "otherName") return match;
    const tombstone = findTombstone(match ? { ...row, hasGeneratedId: true } : row);
    return tombstone ? { row, kind: "erased", tombstone } : (match ?? { row, kind: "new" });
  });
}

async function matchByContent(
  tx: Prisma.TransactionClient,
  cycleId: string,
  rows: Application[],
  identities: ApplicantIdentity[],
): Promise<RowMatch[]> {
  if (!rows.length || !identities.length) return [];
  const names = new Set(rows.map(({ name }) => normalizeName(name)));
  const ids = identities
    .filter(({ name }) => !name || names.has("") || names.has(normalizeName(name)))
    .map(({ id }) => id);
  const textHashes = new Set(rows.map(hashLongestAnswer));
  const candidates: StoredApplication[] = [];
  for await (const stored of iterateStoredApplications(tx, cycleId, ids))
    if (stored.answers.length && textHashes.has(hashLongestAnswer(stored))) candidates.push(stored);
  const matchContent = createContentMatcher(candidates);
  return rows.flatMap((row): RowMatch[] => {
    const stored = matchContent(row);
    return stored ? [{ row, kind: "content", stored }] : [];
  });
}
