import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { db } from "#lib/platform/db/client";
import { BACKUP_PATH, restoreReleasedBackup } from "#testing/released-backup";
import { openArchive } from "./archive.ts";

const RENAMED_TABLES = {
  'public."QualityTally"': 'public."QualityCounter"',
  'public."CaseView"': 'public."ReviewerPreDecision"',
  'public."Scorecard"': 'public."Assignment"',
};
/** These held only derived counts, which the tests of the reports cover. */
const DROPPED_TABLES = ['public."ApplicantTally"', 'public."ReaderTally"', 'public."CountedCard"'];

test("every table has as many rows as the backup", async () => {
  await restoreReleasedBackup();
  using archive = await openArchive(BACKUP_PATH);
  const [actual, expected] = [{}, {}];
  for (const [index, { name }] of archive.manifest.tables.entries()) {
    if (name === "public.schemaversion" || DROPPED_TABLES.includes(name)) continue;
    expected[name] = (await text(await archive.readRows(index))).split("\n").length - 1;
    [{ count: actual[name] }] = await db.$queryRawUnsafe(`SELECT count(*)::int FROM ${RENAMED_TABLES[name] ?? name}`);
  }
  expect(archive.manifest.schemaVersion).toBe(11);
  // The restore logs itself.
  expected['public."AuditEvent"']++;
  expect(actual).toEqual(expected);
});
