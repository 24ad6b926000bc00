import { join } from "node:path";
import { startEmbeddedPostgres } from "#lib/platform/postgres/embedded-postgres";
import { SETTING_NAMES } from "#lib/platform/settings/settings";
import { createTempDirectory } from "#testing/temp-directory";

/**
 * Starts the Postgres that the shared server and the tests both use, and returns its teardown. This cannot be a
 * fixture: the database client reads `DATABASE_URL` when a spec file imports it.
 */
export default async function startDatabase() {
  const directory = createTempDirectory();
  const dataDirectory = join(directory.path, "data");
  const postgres = await startEmbeddedPostgres(dataDirectory);
  for (const name of SETTING_NAMES) delete process.env[name];
  Object.assign(process.env, { DATABASE_URL: postgres.url, MITJUL_DATA_DIR: dataDirectory });
  return async () => {
    await postgres.stop();
    directory[Symbol.dispose]();
  };
}
