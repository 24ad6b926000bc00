import { randomUUID } from "node:crypto";
import { createWriteStream } from "node:fs";
import { mkdir, readdir, rename, rm, stat, utimes } from "node:fs/promises";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { UserError } from "#lib/platform/errors/user-error";
import { readSettings } from "#lib/platform/settings/settings";
import { createTooLargeError } from "./limits.ts";

const ABANDONED_AFTER_MS = 3_600_000;

const getUploadPath = (id: string): string =>
  join(/* turbopackIgnore: true */ readSettings().MITJUL_DATA_DIR, "uploads", id);

export const deleteUpload = (id: string): Promise<void> => rm(getUploadPath(id), { force: true });

/** Streams to a private file, and returns its id. */
export async function saveUpload(upload: AsyncIterable<Uint8Array>, maxBytes: number): Promise<string> {
  const id = randomUUID();
  await mkdir(getUploadPath(""), { recursive: true, mode: 0o700 });
  try {
    await pipeline(limitBytes(upload, maxBytes), createWriteStream(getUploadPath(id), { mode: 0o600 }));
  } catch (error) {
    await deleteUpload(id);
    throw error;
  }
  return id;
}

/** Saves the upload to a temporary file for the duration of the callback. */
export async function withUpload<T>(
  upload: AsyncIterable<Uint8Array>,
  maxBytes: number,
  read: (path: string) => Promise<T>,
): Promise<T> {
  const id = await saveUpload(upload, maxBytes);
  return read(getUploadPath(id)).finally(() => deleteUpload(id));
}

/** Returns the upload's path, and resets its one-hour expiry. */
export async function findUpload(id: string): Promise<string> {
  await utimes(getUploadPath(id), new Date(), new Date()).catch(explainGone);
  return getUploadPath(id);
}

/** Claims the upload with an atomic rename, so that it is processed once. Deletes it on success, and restores it on failure. */
export async function claimUpload<T>(id: string, work: (path: string) => Promise<T>): Promise<T> {
  const claimed = `${id}.claimed`;
  await rename(await findUpload(id), getUploadPath(claimed)).catch(explainGone);
  try {
    return await work(getUploadPath(claimed));
  } catch (error) {
    await rename(getUploadPath(claimed), getUploadPath(id)).catch(explainGone);
    throw error;
  } finally {
    await deleteUpload(claimed);
  }
}

function explainGone(error: NodeJS.ErrnoException): never {
  throw error.code === "ENOENT" ? new UserError("uploadGone") : error;
}

export async function deleteAbandonedUploads(): Promise<void> {
  for (const id of await readdir(getUploadPath("")).catch(() => [])) {
    const used = (await stat(getUploadPath(id)).catch(() => undefined))?.mtimeMs ?? 0;
    if (Date.now() - used > ABANDONED_AFTER_MS) await deleteUpload(id);
  }
}

async function* limitBytes(upload: AsyncIterable<Uint8Array>, maxBytes: number): AsyncGenerator<Uint8Array> {
  let bytes = 0;
  for await (const chunk of upload) {
    bytes += chunk.length;
    if (bytes > maxBytes) throw createTooLargeError(maxBytes);
    yield chunk;
  }
}
