import { createHmac } from "node:crypto";
import { z } from "zod";
import { type Application, answerKindSchema } from "#engines/essay/revision";
import { getLongestAnswer } from "#lib/core/applicants/longest-answer";
import { normalizeName, stripLeadingZeros } from "#lib/core/applicants/match-id";
import type { Prisma, Tombstone } from "#lib/platform/db/generated/client";
import { requireFound } from "#lib/platform/errors/require-found";

/** An incoming row or CV. With a generated id, only its text can match. */
export type Candidate = Pick<Application, "id"> & Partial<Application>;

export interface TombstoneMatch {
  tombstoneId: string;
  /** True if the id matched exactly. Otherwise a match with a stored applicant takes precedence. */
  isExact: boolean;
}

/** A wildcard for a source with no name. No normalised name has this value. */
const ANY_NAME = "*";
const answersSchema = z.array(z.object({ kind: answerKindSchema, question: z.string(), text: z.string() }));

const computeHmac = (key: string, ...parts: string[]): string =>
  createHmac("sha256", key).update(JSON.stringify(parts)).digest("hex");

function hashContent(key: string, { answers = [], cv }: Partial<Application>, names: string[]): string[] {
  const text = getLongestAnswer({ answers });
  const essayHashes = answers.length ? names.map((name) => computeHmac(key, "essay", name, text)) : [];
  return cv ? [...essayHashes, computeHmac(key, "cv", cv)] : essayHashes;
}

/**
 * Stores keyed hashes of the applicant's id and text. Call it before deleting the row: otherwise it throws `notFound`.
 */
export async function writeTombstone(tx: Prisma.TransactionClient, applicantId: string): Promise<Tombstone> {
  const { cycle, externalId, name, hasGeneratedId, revisions } = requireFound(
    await tx.applicant.findUnique({ where: { id: applicantId }, include: { cycle: true, revisions: true } }),
  );
  const contentHashes = revisions.flatMap((revision) => {
    const { essay, cv } = Object.groupBy(answersSchema.parse(revision.answers), ({ kind }) => kind);
    return hashContent(cycle.erasureKey, { answers: essay, cv: cv?.[0]?.text }, [normalizeName(name), ANY_NAME]);
  });
  const hashId = (id: string): string | null => (hasGeneratedId ? null : computeHmac(cycle.erasureKey, "id", id));
  return tx.tombstone.create({
    data: {
      cycleId: cycle.id,
      idHash: hashId(externalId),
      unpaddedHash: hashId(stripLeadingZeros(externalId)),
      contentHashes: [...new Set(contentHashes)],
    },
  });
}

/**
 * Returns a function that tells whether a candidate was erased from the cycle: by id, with or without leading zeros, or by
 * text where either id is generated. Call it under `lockCycle`, for candidates that match no stored applicant.
 */
export async function loadTombstoneMatcher(
  tx: Prisma.TransactionClient,
  cycleId: string,
): Promise<(candidate: Candidate) => TombstoneMatch | undefined> {
  const { erasureKey, tombstones } = requireFound(
    await tx.cycle.findUnique({ where: { id: cycleId }, select: { erasureKey: true, tombstones: true } }),
  );
  if (!tombstones.length) return () => undefined;
  const byId = new Map(tombstones.map((tombstone) => [tombstone.idHash, tombstone]));
  const byUnpaddedId = new Map(tombstones.map((tombstone) => [tombstone.unpaddedHash, tombstone]));
  const byContent = new Map(
    tombstones.flatMap((tombstone) => tombstone.contentHashes.map((hash) => [hash, tombstone])),
  );

  return (candidate) => {
    if (!candidate.hasGeneratedId) {
      const exact = byId.get(computeHmac(erasureKey, "id", candidate.id));
      const tombstone = exact ?? byUnpaddedId.get(computeHmac(erasureKey, "id", stripLeadingZeros(candidate.id)));
      if (tombstone) return { tombstoneId: tombstone.id, isExact: tombstone === exact };
    }
    const name = normalizeName(candidate.name ?? "");
    const tombstone = hashContent(erasureKey, candidate, name ? [name, ""] : [ANY_NAME])
      .map((hash) => byContent.get(hash))
      .find((match) => match && (candidate.hasGeneratedId || match.idHash === null));
    return tombstone && { tombstoneId: tombstone.id, isExact: false };
  };
}

/** Call it when an admin allows erased applicants to be imported again. */
export async function deleteTombstones(tx: Prisma.TransactionClient, tombstoneIds: string[]): Promise<void> {
  await tx.$executeRaw`DELETE FROM "Tombstone" WHERE id = ANY(${tombstoneIds}::uuid[])`;
}
