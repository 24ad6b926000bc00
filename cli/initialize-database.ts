import { migrateDatabase } from "#lib/platform/db/migrate";
import { UserError } from "#lib/platform/errors/user-error";
import { findEmbeddedPostgres } from "#lib/platform/postgres/embedded-postgres";
import { readSettings } from "#lib/platform/settings/settings";
import { prepareArtifacts } from "./prepare.ts";

/**
 * Sets DATABASE_URL, generates the Prisma client and migrates. Import modules that use `db` only afterwards. Throws
 * `noDatabase` if no database is configured or running.
 */
export async function initializeDatabase(): Promise<void> {
  const settings = readSettings();
  const url = settings.DATABASE_URL ?? (await findEmbeddedPostgres(settings.MITJUL_DATA_DIR));
  if (!url) throw new UserError("noDatabase");
  process.env.DATABASE_URL = url;
  await prepareArtifacts({ build: false });
  await migrateDatabase(url);
}
