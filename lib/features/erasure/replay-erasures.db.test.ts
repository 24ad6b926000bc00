import { randomUUID } from "node:crypto";
import { appendFileSync, copyFileSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { createBackup } from "#lib/features/backup/create-backup";
import { addToCycle, storeCycle } from "#lib/features/imports/store-cycle";
import { db } from "#lib/platform/db/client";
import { openConnection } from "#lib/platform/db/connect";
import { ENGLISH, KOREAN } from "#testing/applicants";
import { findTablesContaining } from "#testing/find-marker";
import { runMitjul } from "#testing/mitjul-process";
import { createActor } from "#testing/review-fixture";
import { createTempDirectory } from "#testing/temp-directory";
import { eraseApplicant, eraseCycle } from "./erase.ts";
import { appendErasure, getErasureLogPath, setPendingMarker } from "./erasure-log.ts";
import { replayPendingErasures } from "./replay-erasures.ts";

const directory = createTempDirectory();
afterAll(() => directory[Symbol.dispose]());

const admin = await createActor("admin");
const cycleId = await storeCycle({ name: "Kept", sample: false }, [ENGLISH, KOREAN]);
const erasedCycleId = await storeCycle({ name: "Erased", sample: false }, [ENGLISH]);
const backup = join(directory.path, "backup.zip");
await createBackup(process.env.DATABASE_URL, backup);

await addToCycle(cycleId, [{ ...KOREAN, id: "late" }]);
for (const { id, externalId } of await db.applicant.findMany({
  where: { cycleId, externalId: { in: ["T-1", "late"] } },
}))
  await eraseApplicant(admin, { id, confirmation: externalId });
await eraseCycle(admin, { id: erasedCycleId, confirmation: "Erased" });

async function restoreBackup(env) {
  const name = `restore_${randomUUID().replaceAll("-", "")}`;
  await db.$executeRawUnsafe(`CREATE DATABASE ${name}`);
  const url = new URL(name, process.env.DATABASE_URL).href;
  return { url, ...(await runMitjul(["restore", backup], { DATABASE_URL: url, ...env })) };
}

test("a restore applies later erasures again, with the same tombstones", async () => {
  const { url, code, stderr } = await restoreBackup();
  expect([code, stderr]).toEqual([0, expect.stringContaining("Applicants: 1. Whole cycles: 1.")]);
  expect(await findTablesContaining(url, "depot")).toEqual([]);
  const client = await openConnection(url);
  const { rows } = await client.query('SELECT "idHash" FROM "Tombstone"').finally(() => client.end());
  const expected = await db.tombstone.findMany({ select: { idHash: true } });
  expect(new Set(rows)).toEqual(new Set(expected));
});

test("a restore into an embedded database applies a copied log, and counts its invalid lines", async () => {
  const dataDirectory = join(directory.path, "embedded");
  mkdirSync(dataDirectory, { mode: 0o700 });
  copyFileSync(getErasureLogPath(), join(dataDirectory, "erasures.jsonl"));
  appendFileSync(join(dataDirectory, "erasures.jsonl"), '\n{"cycleId":');
  const { code, stderr } = await runMitjul(["restore", backup], { MITJUL_DATA_DIR: dataDirectory });
  expect([code, stderr]).toEqual([0, expect.stringMatching(/Applicants: 1\..*\n.*parsed: 1\./)]);
});

test("a restore without the log warns that erased applicants are restored", async () => {
  const { code, stderr } = await restoreBackup({ MITJUL_DATA_DIR: join(directory.path, "empty") });
  expect([code, stderr]).toEqual([0, expect.stringContaining("is back")]);
});

test("a worker applies the log only after an unfinished restore", async () => {
  const id = await storeCycle({ name: "Restored", sample: false }, [KOREAN]);
  await appendErasure({ cycleId: id });
  await replayPendingErasures();
  expect(await db.cycle.count({ where: { id } })).toBe(1);
  await setPendingMarker();
  await replayPendingErasures();
  expect(await db.cycle.count({ where: { id } })).toBe(0);
});
