import { to as copyTo } from "pg-copy-streams";
import { createMigrator, MIGRATION_LOCK } from "#lib/platform/db/migrate";
import { UserError } from "#lib/platform/errors/user-error";
import { type Manifest, writeArchive } from "./archive.ts";
import { listTables, readCatalogue } from "./catalogue.ts";
import { withSession } from "./session.ts";

/** Writes a consistent snapshot of the database to `file`, without blocking writers or migrating. */
export function createBackup(url: string, file: string, signal?: AbortSignal): Promise<Manifest> {
  return withSession({ url, signal, errorCode: "backupFailed" }, async (client) => {
    // Blocks migrations between the snapshot and the table locks. It is then released, so that processes can start.
    await client.query(`SELECT pg_advisory_lock_shared(${MIGRATION_LOCK})`);
    await client.query("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY");
    const schemaVersion = await createMigrator(client).getDatabaseVersion();
    if (!schemaVersion) throw new UserError("nothingToBackUp");
    await client.query(`LOCK ${(await listTables(client)).join(", ")} IN ACCESS SHARE MODE`);
    await client.query(`SELECT pg_advisory_unlock_shared(${MIGRATION_LOCK})`);

    const manifest = { createdAt: new Date().toISOString(), schemaVersion, ...(await readCatalogue(client)) };
    await writeArchive(file, manifest, ({ name, columns }) =>
      client.query(copyTo(`COPY ${name} (${columns}) TO STDOUT`)),
    );
    return manifest;
  });
}
