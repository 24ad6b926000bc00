import { db } from "#lib/platform/db/client";
import { runMitjul } from "./mitjul-process.ts";

export const BACKUP_PATH = "testing/fixtures/backup-dc0bbd3.zip";

/** Replaces the test database with the released version's backup, through `mitjul restore`. */
export async function restoreReleasedBackup() {
  // The test database is already migrated, and `restore` requires an empty one.
  await db.$executeRaw`DROP SCHEMA public CASCADE`;
  await db.$executeRaw`CREATE SCHEMA public`;
  const { code, stderr } = await runMitjul(["restore", BACKUP_PATH], { DATABASE_URL: process.env.DATABASE_URL });
  if (code !== 0) throw new Error(stderr);
}
