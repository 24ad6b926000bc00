import { pipeline } from "node:stream/promises";
import { from as copyFrom } from "pg-copy-streams";
import { createMigrator, MIGRATION_LOCK } from "#lib/platform/db/migrate";
import { UserError } from "#lib/platform/errors/user-error";
import type { Archive } from "./archive.ts";
import { listTables } from "./catalogue.ts";
import { withSession } from "./session.ts";

/**
 * Restores an archive into an empty database and migrates it, in one transaction. Throws `UserError` on any failure.
 */
export function restoreArchive(
  url: string,
  { manifest, readRows: rowsOf }: Archive,
  signal?: AbortSignal,
): Promise<void> {
  return withSession({ url, signal, errorCode: "restoreFailed" }, async (client) => {
    await client.query(`BEGIN; SELECT pg_advisory_xact_lock(${MIGRATION_LOCK})`);
    const migrator = createMigrator(client);
    if (manifest.schemaVersion > (await migrator.getMaxVersion())) throw new UserError("backupNewer");
    if ((await listTables(client)).length) throw new UserError("restoreNotEmpty");
    const encoding = (await client.query("SHOW server_encoding")).rows[0].server_encoding;
    if (encoding !== "UTF8") throw new UserError("restoreNotUtf8", { encoding });

    // A function may refer to a table that is created after it.
    await client.query("SET LOCAL check_function_bodies = off");
    for (const statement of manifest.before) await client.query(statement);
    for (const [index, { name, columns }] of manifest.tables.entries())
      await pipeline(await rowsOf(index), client.query(copyFrom(`COPY ${name} (${columns}) FROM STDIN`)));
    for (const statement of manifest.after) await client.query(statement);

    // If the tables are outside the search path, migrating would create an empty schema beside them.
    if ((await migrator.getDatabaseVersion()) !== manifest.schemaVersion) throw new UserError("restoreElsewhere");
    await migrator.migrate();
    // The log now lacks the events after the backup, and this event explains the gap.
    await client.query(
      `INSERT INTO "AuditEvent" (via, action, subject, detail) VALUES ('cli', 'changed', 'backup', $1)`,
      [{ restoredFrom: manifest.createdAt }],
    );
    await client.query(`ANALYZE ${(await listTables(client)).join(", ")}`);
    await client.query("COMMIT");
  });
}
