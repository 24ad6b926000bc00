// A backup is written to a `.partial` file, which holds essays and which a killed process cannot delete.
import { hash, randomBytes } from "node:crypto";
import { mkdir, readdir, readFile, rm, stat, writeFile } from "node:fs/promises";
import { hostname } from "node:os";
import { dirname, join, resolve } from "node:path";
import { createStagingPath, type StagingPath } from "#lib/platform/files/atomic-write";
import { log } from "#lib/platform/logging/log";
import { readSettings } from "#lib/platform/settings/settings";

/** The host and process id are absent from names that earlier versions wrote. */
const PARTIAL_NAME = /\.(?:(?<host>[\da-f]{8})-(?<pid>\d+)\.[\da-f]{8}|zip\.[\da-f]{8})\.partial$/;
const STALE_AFTER_MS = 3_600_000;
const HOST_HASH = hash("sha256", hostname()).slice(0, 8);

/** Holds one file per backup in progress, with the path of its partial file. */
const getRegistryDirectory = (): string => join(readSettings().MITJUL_DATA_DIR, "backups-in-progress");

/** Returns a staging path beside `file` that `deleteOrphanedPartialFiles` can find. Disposing deletes that file. */
export async function registerPartialFile(file: string): Promise<StagingPath & AsyncDisposable> {
  const suffix = `${HOST_HASH}-${process.pid}.${randomBytes(4).toString("hex")}`;
  const [path, entry] = [resolve(`${file}.${suffix}.partial`), join(getRegistryDirectory(), suffix)];
  // A backup of an external database needs no writable data directory.
  await mkdir(dirname(entry), { recursive: true, mode: 0o700 })
    .then(() => writeFile(entry, path, { mode: 0o600, flush: true }))
    .catch((error: unknown) => log.warn({ error }, "registering the partial backup file failed"));
  return { ...createStagingPath(file, path), [Symbol.asyncDispose]: () => deleteFiles(path, entry) };
}

async function deleteFiles(...paths: string[]): Promise<void> {
  for (const path of paths)
    await rm(path, { force: true }).catch((error: unknown) => log.warn({ error }, "deleting a partial backup failed"));
}

function isProcessAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return Object(error).code === "EPERM";
  }
}

/** True if the process that wrote `path` has ended, or has not written for `STALE_AFTER_MS`. */
async function isOrphaned(path: string, entry = path): Promise<boolean> {
  const match = PARTIAL_NAME.exec(path);
  if (!match) return false;
  if (match.groups?.host === HOST_HASH && !isProcessAlive(Number(match.groups.pid))) return true;
  const stats = await stat(path).catch(() => stat(entry).catch(() => undefined));
  return Date.now() - (stats?.mtimeMs ?? 0) > STALE_AFTER_MS;
}

const listPaths = async (directory: string): Promise<string[]> =>
  (await readdir(directory).catch(() => [])).map((name) => join(directory, name));

/** Deletes the partial files of killed backups: those registered in the data directory, and any in `outputDirectory`. */
export async function deleteOrphanedPartialFiles(outputDirectory?: string): Promise<void> {
  for (const entry of await listPaths(getRegistryDirectory())) {
    const path = await readFile(entry, "utf8").catch(() => "");
    if (await isOrphaned(path, entry)) await deleteFiles(path, entry);
  }
  for (const path of outputDirectory ? await listPaths(outputDirectory) : [])
    if (await isOrphaned(path)) await deleteFiles(path);
}
