import { randomUUID } from "node:crypto";
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { PgBoss } from "pg-boss";
import { afterAll, expect, test } from "vitest";
import { storeCycle } from "#lib/features/imports/store-cycle";
import { getQueueProducer } from "#lib/features/runs/queue";
import { startRun } from "#lib/features/runs/start-run";
import { openConnection } from "#lib/platform/db/connect";
import { createMigrator } from "#lib/platform/db/migrate";
import { findEmbeddedPostgres } from "#lib/platform/postgres/embedded-postgres";
import { ENGLISH, KOREAN } from "#testing/applicants";
import { runMitjul, spawnMitjul } from "#testing/mitjul-process";
import { createActor } from "#testing/review-fixture";
import { createTempDirectory } from "#testing/temp-directory";
import { openArchive } from "./archive.ts";
import { createBackup } from "./create-backup.ts";
import { restoreArchive } from "./restore.ts";

const source = process.env.DATABASE_URL;
const directory = createTempDirectory();
afterAll(() => directory[Symbol.dispose]());
const createFilePath = () => join(directory.path, `${randomUUID()}.zip`);

async function withClient(url, callback) {
  const client = await openConnection(url);
  return callback(client).finally(() => client.end());
}
const query = (url, sql) => withClient(url, async (client) => (await client.query(sql)).rows);

/** Returns the URL of a new database whose owner is not a superuser. */
async function createEmptyDatabase(options = "") {
  const name = `restore_${randomUUID().replaceAll("-", "")}`;
  await query(source, `CREATE ROLE ${name}`);
  await query(source, `CREATE DATABASE ${name} OWNER ${name} ${options}`);
  // The embedded server accepts connections from one role only.
  await query(source, `ALTER ROLE mitjul IN DATABASE ${name} SET role = ${name}`);
  return new URL(name, source).href;
}

async function restoreFile(url, file, editManifest = () => {}) {
  using archive = await openArchive(file);
  editManifest(archive.manifest);
  await restoreArchive(url, archive);
}

/** Returns row checksums and the schema, using different queries than the backup does. */
const readContents = (url) =>
  withClient(url, async (client) => {
    const queryStrings = async (sql) => (await client.query({ text: sql, rowMode: "array" })).rows.map(String).sort();
    const userSchemaCondition = "!~ '^(pg_|information_schema)'";
    const rows = {};
    for (const name of await queryStrings(
      `SELECT format('%I.%I', schemaname, tablename) FROM pg_tables WHERE schemaname ${userSchemaCondition}`,
    ))
      rows[name] = await queryStrings(`SELECT count(*), md5(string_agg(t::text, '' ORDER BY t::text)) FROM ${name} t`);
    return {
      rows,
      columns:
        await queryStrings(`SELECT table_name, column_name, udt_name, is_nullable, column_default, identity_generation,
        generation_expression, collation_name FROM information_schema.columns WHERE table_schema ${userSchemaCondition}`),
      indexes: await queryStrings(`SELECT indexdef FROM pg_indexes WHERE schemaname ${userSchemaCondition}`),
      constraints: await queryStrings(`SELECT conrelid::regclass, conname, pg_get_constraintdef(oid) FROM pg_constraint
        WHERE connamespace::regnamespace::text ${userSchemaCondition} AND contype <> 'n'`),
      partitions: await queryStrings("SELECT inhrelid::regclass, inhparent::regclass FROM pg_inherits"),
      triggers: await queryStrings("SELECT pg_get_triggerdef(oid) FROM pg_trigger WHERE NOT tgisinternal"),
      sequences: await queryStrings("SELECT sequencename, increment_by, last_value FROM pg_sequences"),
    };
  });

/** A backup or a restore writes an audit event, which also advances that table's sequence. */
const ignoreAuditEvents = (contents) => ({
  ...contents,
  rows: { ...contents.rows, 'public."AuditEvent"': expect.any(Array) },
  sequences: contents.sequences.map((row) => (row.startsWith("AuditEvent") ? expect.any(String) : row)),
});

const admin = await createActor("admin");
await startRun(admin, await storeCycle({ name: "백업", sample: false }, [ENGLISH, KOREAN]));
// Its heartbeat would change `pgboss.instance` after the backup.
await (await getQueueProducer()).stop();
// Simulates a job that is held by a worker which does not exist after the restore.
await query(
  source,
  `UPDATE pgboss.job SET state = 'active', started_on = now() - interval '1 hour', heartbeat_on = now() - interval '1 hour'
    WHERE id = (SELECT id FROM pgboss.job LIMIT 1)`,
);
await query(
  source,
  String.raw`CREATE SCHEMA "Later on"; SET search_path = "Later on";
  CREATE EXTENSION IF NOT EXISTS citext;
  CREATE TABLE "a ""b""" (id serial PRIMARY KEY, n bigint GENERATED ALWAYS AS IDENTITY (INCREMENT 5), gone int,
    blob bytea, note text COLLATE "C", size int GENERATED ALWAYS AS (length(note)) STORED, x float8, mail citext,
    parent int REFERENCES "a ""b""");
  ALTER TABLE "a ""b""" DROP gone;
  INSERT INTO "a ""b""" (blob, note, x, parent) VALUES ('\x00ff', E'밑줄\t\n\\.\n\\N 😀', 0.1::float8 + 0.2, 2), (NULL, '', 'NaN', 1);
  CREATE VIEW notes AS SELECT note FROM "a ""b""";
  CREATE FUNCTION every_row() RETURNS SETOF "a ""b""" LANGUAGE sql AS 'SELECT * FROM "Later on"."a ""b"""';
  CREATE TABLE log (at int PRIMARY KEY CHECK (at > 0), a int REFERENCES "a ""b""") PARTITION BY RANGE (at);
  CREATE INDEX ON log (a);
  CREATE TABLE log_low PARTITION OF log FOR VALUES FROM (0) TO (10);
  CREATE TABLE log_rest PARTITION OF log DEFAULT;
  INSERT INTO log VALUES (1, 1), (20, 2)`,
);
const backup = createFilePath();
await createBackup(source, backup);

test("a restore without superuser privileges is complete, and an unfinished run finishes", async () => {
  expect(statSync(backup).mode & 0o777).toBe(0o600);
  const url = await createEmptyDatabase();
  expect(await query(url, "SHOW is_superuser")).toEqual([{ is_superuser: "off" }]);
  await restoreFile(url, backup);
  const restored = await readContents(url);
  expect(restored).toEqual(ignoreAuditEvents(await readContents(source)));
  expect(await query(url, 'SELECT * FROM "AuditEvent" ORDER BY id')).toEqual([
    ...(await query(source, 'SELECT * FROM "AuditEvent" ORDER BY id')),
    expect.objectContaining({ action: "changed", subject: "backup", detail: { restoredFrom: expect.any(String) } }),
  ]);
  expect(restored.rows["pgboss.job"][0]).toMatch(/^2,/);
  const boss = await new PgBoss({ connectionString: url, supervise: false, schedule: false }).start();
  expect(await boss.detectSchemaDrift().finally(() => boss.stop())).toMatchObject({ ok: true });

  const worker = spawnMitjul(["worker"], { DATABASE_URL: url });
  try {
    await expect
      .poll(() => query(url, 'SELECT status, done FROM "Run"'), { timeout: 50_000, interval: 500 })
      .toEqual([{ status: "finished", done: 2 }]);
  } finally {
    worker.child.kill();
    await worker.ended;
  }
}, 120_000);

test("the commands restore into a stopped embedded database and back it up again", async () => {
  const env = { MITJUL_DATA_DIR: join(directory.path, "embedded") };
  const second = createFilePath();
  expect(await runMitjul(["backup", second], env)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("no Mitjul data"),
  });
  expect(await runMitjul(["restore", backup], env)).toMatchObject({ code: 0 });
  expect(await runMitjul(["backup", second], env)).toMatchObject({ code: 0, stdout: "" });
  expect(await findEmbeddedPostgres(env.MITJUL_DATA_DIR)).toBeUndefined();
  const url = await createEmptyDatabase();
  expect(await runMitjul(["restore", second], { DATABASE_URL: url })).toMatchObject({ code: 0 });
  expect(await readContents(url)).toEqual(ignoreAuditEvents(await readContents(source)));
  expect(await query(url, `SELECT via, action FROM "AuditEvent" WHERE subject = 'backup' ORDER BY id`)).toEqual([
    { via: "cli", action: "changed" },
    { via: "cli", action: "exported" },
    { via: "cli", action: "changed" },
  ]);
}, 120_000);

async function createMigratedDatabase(sql) {
  const url = await createEmptyDatabase();
  await withClient(url, (client) => createMigrator(client).migrate());
  await query(url, sql);
  return url;
}

test("the backup command rejects an empty external database", async () => {
  expect(await runMitjul(["backup", createFilePath()], { DATABASE_URL: await createEmptyDatabase() })).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("no Mitjul data"),
  });
});

test("a backup taken during writes is a consistent snapshot", async () => {
  const busy = await createMigratedDatabase("CREATE TABLE a (n int); CREATE TABLE z (n int)");
  const [file, url] = [createFilePath(), await createEmptyDatabase()];
  let isWriting = true;
  const write = (client) => client.query("INSERT INTO a VALUES (1); INSERT INTO z VALUES (1)");
  await withClient(busy, write);
  const writer = withClient(busy, async (client) => {
    while (isWriting) await write(client);
  });
  await createBackup(busy, file).finally(() => {
    isWriting = false;
  });
  await writer;
  await restoreFile(url, file);
  const counts = "SELECT (SELECT count(*) FROM a)::int AS a, (SELECT count(*) FROM z)::int AS z";
  const [{ a, z }] = await query(url, counts);
  expect(z).toBe(a);
  expect((await query(busy, counts))[0].a).toBeGreaterThan(a);
});

test("a corrupt, truncated or non-backup file is rejected", async () => {
  const bytes = readFileSync(backup);
  const flipBit = (at) => Buffer.from(bytes).fill(bytes[at] ^ 1, at, at + 1);
  const firstChecksum = bytes.indexOf("PK\x01\x02") + 16;
  const inRows = bytes.indexOf("tables/0.tsv.zst") + 20;
  const files = [bytes.subarray(0, -1), bytes.subarray(0, 5000), flipBit(200), flipBit(inRows), flipBit(firstChecksum)];
  for (const content of [...files, "", "id,name"]) {
    const file = createFilePath();
    writeFileSync(file, content);
    await expect(openArchive(file)).rejects.toMatchObject({ code: "backupDamaged" });
  }
});

test("a restore that is rejected, or fails at its last statement, changes nothing", async () => {
  const before = await readContents(source);
  await expect(restoreFile(source, backup)).rejects.toMatchObject({ code: "restoreNotEmpty" });
  expect(await readContents(source)).toEqual(before);

  const url = await createEmptyDatabase();
  for (const [code, editManifest] of [
    ["backupNewer", (manifest) => manifest.schemaVersion++],
    ["restoreFailed", (manifest) => manifest.after.push("SELECT 1 / 0")],
    ["restoreFailed", (manifest) => Object.assign(manifest.tables[0], { columns: "id" })],
  ])
    await expect(restoreFile(url, backup, editManifest)).rejects.toMatchObject({ code });
  expect((await readContents(url)).rows).toEqual({});
  const ascii = await createEmptyDatabase("TEMPLATE template0 ENCODING SQL_ASCII BUILTIN_LOCALE 'C'");
  await expect(restoreFile(ascii, backup)).rejects.toMatchObject({ code: "restoreNotUtf8" });
});

test("a backup never overwrites a file, and a failed one leaves no file", async () => {
  const existingFile = directory.write("taken.zip", "mine");
  await expect(createBackup(source, existingFile)).rejects.toMatchObject({ code: "backupExists" });
  expect(readFileSync(existingFile, "utf8")).toBe("mine");

  const file = createFilePath();
  await expect(createBackup(await createEmptyDatabase(), file)).rejects.toMatchObject({ code: "nothingToBackUp" });
  await expect(createBackup(await createMigratedDatabase("CREATE DOMAIN odd AS int"), file)).rejects.toThrow(
    "public.odd",
  );

  const large = await createMigratedDatabase("CREATE TABLE a AS SELECT md5(n::text) FROM generate_series(1, 400000) n");
  const listPartialFiles = () => readdirSync(directory.path).filter((name) => name.endsWith(".partial"));
  const stop = new AbortController();
  const interrupted = expect(createBackup(large, file, stop.signal)).rejects.toThrow("interrupted");
  await expect.poll(listPartialFiles, { interval: 1, timeout: 30_000 }).toHaveLength(1);
  stop.abort();
  await interrupted;
  expect([existsSync(file), listPartialFiles()]).toEqual([false, []]);
});
