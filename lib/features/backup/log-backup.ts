import { createMigrator } from "#lib/platform/db/migrate";
import { withSession } from "./session.ts";

/** Writes the backup's audit event. It uses plain SQL, because the schema may be older than the Prisma client's. */
export function logBackup(url: string): Promise<void> {
  return withSession({ url, errorCode: "backupFailed" }, async (client) => {
    // `createBackup` rejects an empty database.
    if (!(await createMigrator(client).getDatabaseVersion())) return;
    await client.query(
      `INSERT INTO "AuditEvent" (via, action, subject, detail) VALUES ('cli', 'exported', 'backup', '{}')`,
    );
  });
}
