import { statSync } from "node:fs";
import { dirname } from "node:path";
import { createBackup } from "#lib/features/backup/create-backup";
import { logBackup } from "#lib/features/backup/log-backup";
import { deleteOrphanedPartialFiles } from "#lib/features/backup/partial-files";
import { UserError } from "#lib/platform/errors/user-error";
import { hasEmbeddedPostgres } from "#lib/platform/postgres/embedded-postgres";
import { readSettings } from "#lib/platform/settings/settings";
import { acquireDatabaseUrl } from "./acquire-database-url.ts";
import { createStopSignal } from "./shutdown.ts";

export async function runBackup(file: string): Promise<void> {
  const settings = readSettings();
  if (!settings.DATABASE_URL && !hasEmbeddedPostgres(settings.MITJUL_DATA_DIR)) throw new UserError("nothingToBackUp");
  await deleteOrphanedPartialFiles(dirname(file));
  const signal = createStopSignal();
  await using database = await acquireDatabaseUrl(settings);
  await logBackup(database.url);
  const { tables } = await createBackup(database.url, file, signal);
  console.error(`Backed up ${tables.length} tables to ${file} (${(statSync(file).size / 1e6).toFixed(1)} MB).`);
}
