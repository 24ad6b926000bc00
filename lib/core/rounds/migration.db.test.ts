import * as fc from "fast-check";
import { expect, test } from "vitest";
import { db } from "#lib/platform/db/client";
import { openConnection } from "#lib/platform/db/connect";
import { createMigrator } from "#lib/platform/db/migrate";
import { createScorecard } from "#testing/review-fixture";
import { decisionBasisSchema } from "./decision-basis.ts";
import { listRounds } from "./round.ts";
import { syncCycleEntries } from "./sync-entries.ts";

const ID = "00000000-0000-4000-8000-000000000000";
const REVIEWERS = ["first", "second", "deactivated", "outsider"];
const toId = (position) => ID.slice(0, -4) + String(position).padStart(4, "0");
const toTime = (day) => (day ? `2026-01-0${day}T00:00:00Z` : null);

const scorecardArbitrary = fc.oneof(
  fc.record({ assigned: fc.constantFrom(1, null) }),
  fc.record({ conflict: fc.constant("A relative") }),
  fc.record({
    assigned: fc.constantFrom(1, null),
    overall: fc.integer({ min: 1, max: 4 }),
    submitted: fc.constantFrom(2, 4),
    amended: fc.constantFrom(null, 7),
  }),
);
const roundArbitrary = fc.record({
  choice: fc.constantFrom(null, "advance", "advance", "hold", "decline"),
  scorecards: fc.dictionary(fc.constantFrom(...REVIEWERS), scorecardArbitrary),
});
const applicantArbitrary = fc.record({
  change: fc.constantFrom(null, "text", "role", "cv"),
  changedOn: fc.constantFrom(3, 6),
  rounds: fc.record({ documents: roundArbitrary, interviews: roundArbitrary }),
});
const applicants = await fc.sample(applicantArbitrary, { seed: 17, numRuns: 120 });

/** Writes one applicant in schema 11. Revision 1 is from day 1, and each decision is from day 5. */
async function insertApplicant(client, position, { change, changedOn, rounds }) {
  const id = toId(position);
  await client.query(
    `INSERT INTO "Applicant" (id, "cycleId", "roleId", code, name, position, "documentsDecision", "interviewsDecision")
    VALUES ($1, '${ID}', '${ID}', $2, '', $3, $4, $5)`,
    [id, String(position), position, rounds.documents.choice, rounds.interviews.choice],
  );
  const essay = { kind: "essay", question: "Q", text: "First", sentences: [], masks: [] };
  const changedAnswers = { text: [{ ...essay, text: "Second" }], role: [essay], cv: [essay, { ...essay, kind: "cv" }] };
  const revisions = [[1, "R", [essay], 1]];
  if (change) revisions.push([2, change === "role" ? "Other" : "R", changedAnswers[change], changedOn]);
  for (const [version, role, answers, day] of revisions)
    await client.query(
      `INSERT INTO "Revision" (id, "applicantId", version, hash, role, answers, "createdAt") VALUES (gen_random_uuid(), $1, $2, 'h', $3, $4, $5)`,
      [id, version, role, JSON.stringify(answers), toTime(day)],
    );
  for (const [round, { choice, scorecards }] of Object.entries(rounds)) {
    if (choice)
      await client.query(`INSERT INTO "Decision" VALUES (gen_random_uuid(), $1, $2, $3, 'Why', false, 'first', $4)`, [
        id,
        round,
        choice,
        toTime(5),
      ]);
    for (const [reviewer, { assigned, conflict, overall, submitted, amended }] of Object.entries(scorecards))
      await client.query(
        `INSERT INTO "Scorecard" ("applicantId", round, "readerId", "cycleId", conflict, overall, content, "assignedAt", "submittedAt", "amendedAt")
        VALUES ($1, $2, $3, '${ID}', $4, $5, $6, $7, $8, $9)`,
        [
          id,
          round,
          reviewer,
          conflict,
          overall,
          createScorecard(overall ?? null),
          ...[assigned, submitted, amended].map(toTime),
        ],
      );
  }
}

const client = await openConnection(process.env.DATABASE_URL);
await client.query("DROP SCHEMA public CASCADE; CREATE SCHEMA public");
await createMigrator(client).migrate("11");
await client.query(`
  INSERT INTO "User" (id, name, email, role, active, "updatedAt")
  SELECT id, id, id, CASE id WHEN 'outsider' THEN 'recruiter' ELSE 'evaluator' END::"UserRole", id <> 'deactivated', now()
  FROM unnest('{${REVIEWERS}}'::text[]) id;
  INSERT INTO "Company" (id, name) VALUES ('${ID}', 'A');
  INSERT INTO "Cycle" (id, name, blind) VALUES ('${ID}', 'C', false);
  INSERT INTO "Round" VALUES ('${ID}', '${ID}', 'interviews', '2026-02-01'), (gen_random_uuid(), '${ID}', 'documents', NULL);
  INSERT INTO "Role" (id, "cycleId", "companyId", title) VALUES ('${ID}', '${ID}', '${ID}', 'R');
  INSERT INTO "TalentModel" (id, "cycleId", version, content) VALUES ('${ID}', '${ID}', 1, '{}')`);
for (const [index, applicant] of applicants.entries()) await insertApplicant(client, index + 1, applicant);
await createMigrator(client).migrate();
await client.end();

test("a cycle gets the rounds `documents` and `interviews`, with its due dates and blind setting", async () => {
  expect(await listRounds(ID)).toMatchObject([
    { key: "documents", kind: "review", state: "open", blind: false, dueOn: null },
    { key: "interviews", kind: "interview", state: "open", blind: false, dueOn: new Date("2026-02-01") },
  ]);
});

test("a decision's basis has only the ratings that stood at it, and later changes are marked", async () => {
  for (const [index, { change, changedOn, rounds }] of applicants.entries())
    for (const [key, { choice, scorecards }] of Object.entries(rounds)) {
      const where = { applicantId: toId(index + 1), round: { key } };
      const getChangeAfter = (day) => (change !== "cv" && changedOn > day && change) || null;
      const assignments = await db.assignment.findMany({ where, include: { submission: true } });
      expect(assignments).toHaveLength(Object.keys(scorecards).length);
      for (const { reviewerId, submission, outdatedBy } of assignments) {
        const { overall, submitted, amended } = scorecards[reviewerId];
        expect([submission?.overall, outdatedBy]).toEqual([overall, getChangeAfter(amended ?? submitted)]);
      }
      if (!choice) continue;
      const { submissionIds } = decisionBasisSchema.parse((await db.decision.findFirst({ where })).basis);
      const unamended = assignments.filter(({ submission }) => submission?.version === 1);
      expect(submissionIds.sort()).toEqual(unamended.map(({ submissionId }) => submissionId).sort());
      expect(await db.roundEntry.findFirst({ where })).toMatchObject({ choice, outdatedBy: getChangeAfter(5) });
    }
});

test("the migrated statuses and counters are those that the application derives", async () => {
  expect(await db.$transaction((tx) => syncCycleEntries(tx, ID))).toBe(0);
  await db.applicant.deleteMany();
  for (const counters of [db.applicantCounter, db.roundEntryCounter, db.assignmentCounter])
    expect(await counters.count()).toBe(0);
});
