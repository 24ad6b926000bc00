import { UserError } from "#lib/platform/errors/user-error";

/** Limits for one document. */
export const DOCUMENT_LIMITS = {
  bytes: 20_000_000,
  pages: 50,
  unzippedBytes: 100_000_000,
  characters: 100_000,
  seconds: 60,
  memoryBytes: 1_000_000_000,
};

export function checkCharacters(count: number): void {
  if (count > DOCUMENT_LIMITS.characters) throw new UserError("documentTooLong", { limit: DOCUMENT_LIMITS.characters });
}

export function checkUnzippedBytes(count: number): void {
  if (count > DOCUMENT_LIMITS.unzippedBytes)
    throw new UserError("documentUnzipsTooLarge", { megabytes: DOCUMENT_LIMITS.unzippedBytes / 1e6 });
}
