import { buffer } from "node:stream/consumers";
import { parse } from "csv-parse/sync";
import { readSheet } from "read-excel-file/node";
import { expect, test } from "vitest";
import { getRoundReport } from "#lib/features/cycles/round-report";
import { exportRows } from "#lib/features/exports/export-rows";
import { getReading } from "#lib/features/review/get-reading";
import { listApplicants } from "#lib/features/review/list-applicants";
import { db } from "#lib/platform/db/client";
import { toCsv, toXlsx } from "#lib/platform/files/spreadsheet";
import { KOREAN } from "#testing/applicants";
import { createReviewFixture, createScorecard, DOCUMENTS, submitScorecard } from "#testing/review-fixture";
import { decideApplicants } from "./decide.ts";

test("declining an unrated applicant requires an override, which is recorded and counted", async () => {
  const { admin, cycleId, ids, select } = await createReviewFixture();
  await submitScorecard(admin, ids[0], createScorecard(1));
  const decline = { selection: select(), expected: 2, choice: "decline", reason: "No fit", override: false };
  await expect(decideApplicants(admin, decline)).rejects.toMatchObject({
    code: "declinedUnread",
    values: { count: 1 },
  });
  await expect(decideApplicants(admin, { ...decline, override: true, expected: 1 })).rejects.toMatchObject({
    code: "changedMeanwhile",
  });
  expect(await db.decision.count({ where: { applicant: { cycleId } } })).toBe(0);
  await decideApplicants(admin, { ...decline, override: true });
  expect((await getRoundReport(admin, cycleId, "documents")).overrideCount).toBe(1);
  expect(
    (await listApplicants(admin, cycleId, { ...DOCUMENTS, decision: "override" })).rows.map(({ id }) => id),
  ).toEqual([ids[1]]);
});

test("advancing adds the applicant to the next round, and a changed decision is kept in the history", async () => {
  const {
    admin,
    cycleId,
    ids: [id],
    select,
  } = await createReviewFixture();
  const countInterviewees = async () => (await listApplicants(admin, cycleId, { round: "interviews" })).total;
  await decideApplicants(admin, {
    selection: select([id]),
    expected: 1,
    choice: "advance",
    reason: "First",
    override: false,
  });
  expect(await countInterviewees()).toBe(1);
  await decideApplicants(admin, {
    selection: select([id]),
    expected: 1,
    choice: "hold",
    reason: "Second",
    override: false,
  });
  expect(await countInterviewees()).toBe(0);
  expect((await getReading(admin, id, DOCUMENTS)).decisions).toMatchObject([
    { reason: "Second", author: admin.name },
    { reason: "First" },
  ]);
});

test("exports keep Korean, leading zeros and formulas as text", async () => {
  const {
    admin,
    cycleId,
    ids: [id],
    select,
  } = await createReviewFixture([{ ...KOREAN, id: "00412" }]);
  await submitScorecard(admin, id, createScorecard(3, "=SUM(1)"));
  await decideApplicants(admin, {
    selection: select(),
    expected: 1,
    choice: "hold",
    reason: "=SUM(1)",
    override: false,
  });
  for (const table of ["decisions", "ratings"]) {
    const csv = await buffer(toCsv(await exportRows(admin, cycleId, table, "ko")));
    expect(csv.toString("hex", 0, 3)).toBe("efbbbf");
    expect(parse(csv, { bom: true })[1]).toEqual(expect.arrayContaining(["00412", "한가람", "'=SUM(1)"]));
    expect((await readSheet(await toXlsx(await exportRows(admin, cycleId, table, "ko"))))[1]).toEqual(
      expect.arrayContaining(["00412", "한가람", "=SUM(1)"]),
    );
  }
});
