import { hash } from "node:crypto";
import type { Actor } from "#lib/core/access/permissions";
import { db } from "#lib/platform/db/client";
import type { Prisma } from "#lib/platform/db/generated/client";
import { UserError } from "#lib/platform/errors/user-error";

const RETENTION_DAYS = 7;

/** Contains hashes only, because a caller's idempotency key may contain an applicant's id. */
export interface IdempotencyClaim {
  keyId: string;
  idempotencyKey: string;
  requestHash: string;
}

/** Returns undefined without an API key or `header`. A retry must have an identical `request`. */
export async function createIdempotencyClaim(
  { key }: Actor,
  header: string | undefined,
  request: unknown,
): Promise<IdempotencyClaim | undefined> {
  if (!key || header === undefined) return undefined;
  await db.idempotentRequest.deleteMany({
    where: { createdAt: { lt: new Date(Date.now() - RETENTION_DAYS * 86_400_000) } },
  });
  return {
    keyId: key.id,
    idempotencyKey: hash("sha256", header),
    requestHash: hash("sha256", JSON.stringify(request)),
  };
}

export async function findStoredResponse<T>(
  tx: Prisma.TransactionClient,
  claim?: IdempotencyClaim,
): Promise<T | undefined> {
  if (!claim) return undefined;
  const { requestHash, ...where } = claim;
  const stored = await tx.idempotentRequest.findFirst({ where });
  if (stored && stored.requestHash !== requestHash) throw new UserError("idempotencyKeyReused");
  return stored?.response as T | undefined;
}

/**
 * Runs `operation` once per claim, and commits the claim in the same transaction. A concurrent duplicate blocks on the
 * insert, then returns the stored response, or runs `operation` if the first request rolled back. The response is not
 * erased with an applicant, so it must contain only internal ids and counts.
 */
export async function runIdempotently<T extends Prisma.InputJsonObject>(
  tx: Prisma.TransactionClient,
  claim: IdempotencyClaim | undefined,
  operation: () => Promise<T>,
): Promise<T> {
  if (!claim) return operation();
  const { count } = await tx.idempotentRequest.createMany({ data: claim, skipDuplicates: true });
  if (!count) return (await findStoredResponse<T>(tx, claim)) ?? runIdempotently(tx, claim, operation);
  const response = await operation();
  await tx.idempotentRequest.updateMany({ where: claim, data: { response } });
  return response;
}
