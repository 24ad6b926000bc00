import { existsSync } from "node:fs";
import { statfs } from "node:fs/promises";
import { join } from "node:path";

/** The space that Postgres needs for its next WAL segments. */
const MIN_FREE_BYTES = 64 * 2 ** 20;

export const getClusterDirectory = (dataDir: string): string => join(dataDir, "postgres");

export async function isDiskFull(directory: string): Promise<boolean> {
  if (!existsSync(directory)) return false;
  const { bavail, bsize } = await statfs(directory);
  return bavail * bsize < MIN_FREE_BYTES;
}
