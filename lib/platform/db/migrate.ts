import { join } from "node:path";
import type pg from "pg";
import Postgrator from "postgrator";
import { UserError } from "#lib/platform/errors/user-error";
import { openConnection } from "./connect.ts";

export const MIGRATION_LOCK = 7001;

export function createMigrator(client: pg.Client): Postgrator {
  const directory = join(import.meta.dirname, "../../../prisma/migrations").replace(/[*?[\]{}()!+@]/g, "\\$&");
  return new Postgrator({
    driver: "pg",
    migrationPattern: `${directory}/*.sql`,
    execQuery: (sql) => client.query(sql),
  });
}

/**
 * Applies pending migrations in one transaction, under an advisory lock. Throws `databaseNewer` for an unknown version.
 */
export async function migrateDatabase(url: string): Promise<void> {
  const client = await openConnection(url);
  try {
    await client.query(`BEGIN; SELECT pg_advisory_xact_lock(${MIGRATION_LOCK})`);
    const migrator = createMigrator(client);
    if ((await migrator.getDatabaseVersion()) > (await migrator.getMaxVersion())) throw new UserError("databaseNewer");
    await migrator.migrate();
    await client.query("COMMIT");
  } finally {
    await client.end();
  }
}
