import { expect, test } from "vitest";
import { createApplicantView } from "#lib/core/applicants/applicant-view";
import { db } from "#lib/platform/db/client";
import { openConnection } from "#lib/platform/db/connect";
import { createMigrator } from "#lib/platform/db/migrate";

const ID = "00000000-0000-4000-8000-000000000001";
const TEXT = "Since May 2020 my number is 415 555 0132.";
/** A schema 11 revision, in which the month is masked and the phone number is not. */
const ANSWERS = [{ kind: "essay", question: "Q", text: TEXT, sentences: [[0, TEXT.length]], masks: [[6, 9]] }];

test("an applicant stored under schema 11 gets the current masks, and their result keeps the original masks", async () => {
  const client = await openConnection(process.env.DATABASE_URL);
  await client.query("DROP SCHEMA public CASCADE; CREATE SCHEMA public");
  await createMigrator(client).migrate("11");
  await client.query(`
    INSERT INTO "User" (id, name, email, role, "updatedAt") VALUES ('u', 'u', 'u', 'admin', now());
    INSERT INTO "Company" (id, name) VALUES ('${ID}', 'A');
    INSERT INTO "Cycle" (id, name) VALUES ('${ID}', 'C');
    INSERT INTO "Role" (id, "cycleId", "companyId", title) VALUES ('${ID}', '${ID}', '${ID}', 'R');
    INSERT INTO "TalentModel" (id, "cycleId", version, content) VALUES ('${ID}', '${ID}', 1, '{}');
    INSERT INTO "Run" (id, "cycleId", "talentModelId", "startedById", "usesModel", total) VALUES ('${ID}', '${ID}', '${ID}', 'u', false, 1);
    INSERT INTO "Applicant" (id, "cycleId", "roleId", code, name, position) VALUES ('${ID}', '${ID}', '${ID}', '1', 'May Oak', 1);
    INSERT INTO "Revision" (id, "applicantId", version, hash, role, answers) VALUES ('${ID}', '${ID}', 1, 'h', 'R', '${JSON.stringify(ANSWERS)}');
    INSERT INTO "Result" (id, "applicantId", "revisionId", "runId", version, analysis) VALUES ('${ID}', '${ID}', '${ID}', '${ID}', 1, '{}')`);
  await createMigrator(client).migrate();
  await client.end();

  const { masks, applicant, revision } = await db.result.findFirst({ include: { applicant: true, revision: true } });
  expect(masks).toEqual([[[6, 9]]]);
  expect(createApplicantView(applicant, revision, "masked", true).essay).toMatchObject({
    revision: "h",
    answers: [{ text: "Since May 2020 my number is ●●●●●●●●●●●●." }],
  });
  await expect(db.result.updateMany({ data: { masks: [] } })).rejects.toThrow("append-only");
});
