import { log } from "#lib/platform/logging/log";
import { type ErrorCode, UserError } from "./user-error.ts";

/** Two errno codes, and Postgres's SQLSTATE for disk_full. */
const DISK_FULL_CODES = ["ENOSPC", "EDQUOT", "53100"];

/** Converts `error` to a `UserError`. An unknown error is logged and becomes `unexpected`, which hides its cause. */
export function toUserError(error: unknown): UserError {
  if (error instanceof UserError) return error;
  const { code, cause, meta } = Object(error);
  // Prisma wraps a database error differently for raw queries and for model queries.
  const codes = [code, cause?.code, meta?.driverAdapterError?.cause?.code];
  if (codes.some((candidate) => DISK_FULL_CODES.includes(candidate))) return new UserError("diskFull");
  log.error({ error }, "request failed");
  return new UserError("unexpected");
}

const HTTP_STATUSES: Partial<Record<ErrorCode, number>> = {
  signedOut: 401,
  badKey: 401,
  forbidden: 403,
  notFound: 404,
  noResult: 404,
  optedOut: 404,
  wrongMethod: 405,
  changedApplicants: 409,
  cycleFull: 409,
  tooManyRoles: 409,
  nothingToRun: 409,
  runActive: 409,
  fileTooLarge: 413,
  bodyTooLarge: 413,
  idempotencyKeyReused: 422,
  importsBusy: 429,
  rateLimited: 429,
  importDied: 500,
  unexpected: 500,
  diskFull: 507,
};

export const getHttpStatus = (code: ErrorCode): number => HTTP_STATUSES[code] ?? 400;
