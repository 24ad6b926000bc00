// Migrates a temporary database and compares it with prisma/schema and prisma/functions. Prints any difference and exits 1.
import { mkdtempDisposable } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import pg from "pg";
import { migrateDatabase } from "#lib/platform/db/migrate";
import { startEmbeddedPostgres } from "#lib/platform/postgres/embedded-postgres";
import { diffFunctions } from "./diff-functions.ts";
import { diffSchema } from "./diff-schema.ts";

await using directory = await mkdtempDisposable(join(tmpdir(), "mitjul-diff-"));
const postgres = await startEmbeddedPostgres(directory.path);
const pool = new pg.Pool({ connectionString: postgres.url });
const client = new pg.Client({ connectionString: postgres.url });
try {
  await migrateDatabase(postgres.url);
  await client.connect();
  const differences = [await diffSchema(pool), await diffFunctions(client, "prisma/functions")].filter(Boolean);
  if (differences.length) console.log(differences.join("\n\n"));
  else console.error("The migrations match the schema and the functions.");
  process.exitCode = differences.length ? 1 : 0;
} finally {
  await Promise.all([pool.end(), client.end()]);
  await postgres.stop();
}
