import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { openConnection } from "#lib/platform/db/connect";
import { migrateDatabase } from "#lib/platform/db/migrate";
import { startEmbeddedPostgres } from "#lib/platform/postgres/embedded-postgres";

export default async function startPostgres({ provide }) {
  const directory = await mkdtemp(join(tmpdir(), "mitjul-test-"));
  const postgres = await startEmbeddedPostgres(directory);
  // Copying a migrated database is faster than migrating one for each test file.
  const template = "migrated";
  const client = await openConnection(postgres.url);
  await client.query(`CREATE DATABASE ${template}`);
  await client.end();
  await migrateDatabase(new URL(template, postgres.url).href);
  provide("postgres", { url: postgres.url, directory, template });
  return async () => {
    await postgres.stop();
    await rm(directory, { recursive: true });
  };
}
