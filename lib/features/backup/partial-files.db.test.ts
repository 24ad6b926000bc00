import { readdirSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { db } from "#lib/platform/db/client";
import { runMitjul, spawnMitjul } from "#testing/mitjul-process";
import { createTempDirectory } from "#testing/temp-directory";
import { deleteOrphanedPartialFiles, registerPartialFile } from "./partial-files.ts";

const env = { DATABASE_URL: process.env.DATABASE_URL };
await db.$executeRaw`CREATE TABLE filler AS SELECT md5(n::text) FROM generate_series(1, 400000) n`;

async function killBackup(directory) {
  const { child, ended } = spawnMitjul(["backup", join(directory, "killed.zip")], env);
  await expect.poll(() => readdirSync(directory), { interval: 1, timeout: 30_000 }).toHaveLength(1);
  child.kill("SIGKILL");
  await ended;
  expect(readdirSync(directory)).toEqual([expect.stringMatching(/\.partial$/)]);
}

test("the server's cleanup deletes a killed backup's partial file", async () => {
  using directory = createTempDirectory();
  await killBackup(directory.path);
  await deleteOrphanedPartialFiles();
  expect(readdirSync(directory.path)).toEqual([]);
});

test("the next backup deletes a killed backup's partial file, even with another data directory", async () => {
  using directory = createTempDirectory();
  using dataDirectory = createTempDirectory();
  await killBackup(directory.path);
  await runMitjul(["backup", join(directory.path, "next.zip")], { ...env, MITJUL_DATA_DIR: dataDirectory.path });
  expect(readdirSync(directory.path)).toEqual(["next.zip"]);
});

test("a running backup's partial file is kept", async () => {
  using directory = createTempDirectory();
  await using partial = await registerPartialFile(join(directory.path, "running.zip"));
  writeFileSync(partial.path, "");
  await deleteOrphanedPartialFiles(directory.path);
  expect(readdirSync(directory.path)).toHaveLength(1);
});

test("a previous version's stale partial file is deleted, and another program's is kept", async () => {
  using directory = createTempDirectory();
  for (const name of ["old.zip.0123abcd.partial", "download.partial"]) utimesSync(directory.write(name, ""), 0, 0);
  await deleteOrphanedPartialFiles(directory.path);
  expect(readdirSync(directory.path)).toEqual(["download.partial"]);
});
