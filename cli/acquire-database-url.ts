import { findEmbeddedPostgres, startEmbeddedPostgres } from "#lib/platform/postgres/embedded-postgres";
import type { Settings } from "#lib/platform/settings/settings";

/** Returns the database URL, without migrating. If it has to start the embedded Postgres, disposing stops it. */
export async function acquireDatabaseUrl(settings: Settings): Promise<{ url: string } & AsyncDisposable> {
  const runningUrl = settings.DATABASE_URL ?? (await findEmbeddedPostgres(settings.MITJUL_DATA_DIR));
  if (runningUrl) return { url: runningUrl, [Symbol.asyncDispose]: async () => {} };
  const { url, stop } = await startEmbeddedPostgres(settings.MITJUL_DATA_DIR);
  return { url, [Symbol.asyncDispose]: stop };
}
