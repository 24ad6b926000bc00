import { expect, test } from "vitest";
import { exportAudit } from "#lib/features/audit-log/export-audit";
import { listAudit } from "#lib/features/audit-log/list-audit";
import { decideApplicants } from "#lib/features/decisions/decide";
import { exportRows } from "#lib/features/exports/export-rows";
import { addAnnotation } from "#lib/features/review/annotate";
import { getReading } from "#lib/features/review/get-reading";
import { db } from "#lib/platform/db/client";
import { createReviewFixture, createScorecard, DOCUMENTS, submitScorecard } from "#testing/review-fixture";
import { buildAuditRow, writeAuditEventPerApplicant } from "./audit.ts";

test("the log records each actor and action, deduplicates views, and stores no applicant or user text", async () => {
  const {
    admin,
    recruiter,
    evaluators: [evaluator],
    ids: [id],
    cycleId,
    assignReviewers,
    select,
  } = await createReviewFixture();
  await assignReviewers([evaluator]);
  for (const reader of [evaluator, evaluator, recruiter]) await getReading(reader, id, DOCUMENTS);
  const { revisionId, resultId } = await getReading(evaluator, id, DOCUMENTS);
  await addAnnotation(evaluator, {
    kind: "correction",
    target: "summary:overall",
    text: "Typed words",
    revisionId,
    resultId,
  });
  await submitScorecard(evaluator, id, createScorecard(3, "Typed words"));
  await decideApplicants(recruiter, { selection: select([id]), expected: 1, choice: "hold", reason: "Typed words" });
  await exportRows(recruiter, cycleId, "ratings", "en");

  const listEvents = async (filter) =>
    (await listAudit(admin, filter)).entries
      .map(({ actorId, action, subject }) => [actorId, action, subject])
      .reverse();
  expect(await listEvents({ applicant: "T-1", cycle: cycleId })).toEqual([
    [evaluator.id, "viewed", "applicant"],
    [recruiter.id, "unmasked", "applicant"],
    [evaluator.id, "changed", "annotation"],
    [evaluator.id, "changed", "scorecard"],
    [recruiter.id, "decided", "applicant"],
  ]);
  expect(await listEvents({ actor: recruiter.id, action: "exported" })).toEqual([
    [recruiter.id, "exported", "ratings"],
  ]);
  expect(await listEvents({ to: "2020-01-01" })).toEqual([]);
  expect(await listEvents({ applicant: "nobody" })).toEqual([]);
  expect((await db.$queryRaw`SELECT string_agg(e::text, '') AS rows FROM "AuditEvent" e`)[0].rows).not.toMatch(
    /Typed|T-1|Nora|depot/,
  );
});

test("pagination and the export skip no event", async () => {
  const { admin, cycleId, ids } = await createReviewFixture();
  await writeAuditEventPerApplicant(
    db,
    Array(4100).fill(ids[0]),
    buildAuditRow(admin, "decided", "applicant", { cycleId }),
  );
  const filter = { cycle: cycleId, action: "decided" };
  const firstPage = await listAudit(admin, filter);
  expect((await listAudit(admin, { ...filter, before: firstPage.older })).entries[0].id).toBe(
    firstPage.entries[99].id - 1,
  );
  expect(new Set(await Array.fromAsync(await exportAudit(admin, filter), ([id]) => id)).size).toBe(4101);
});

test.each([`UPDATE "AuditEvent" SET via = 'api'`, `DELETE FROM "AuditEvent"`, `TRUNCATE "AuditEvent"`])(
  "the database rejects %s",
  (sql) => expect(db.$executeRawUnsafe(sql)).rejects.toThrow("append-only"),
);
