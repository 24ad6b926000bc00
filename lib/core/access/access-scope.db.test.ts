import { describe, expect, test } from "vitest";
import { assignReaders } from "#lib/features/assignments/assign";
import { getQueues } from "#lib/features/assignments/get-queues";
import { getCycle } from "#lib/features/cycles/get-cycle";
import { listCycles } from "#lib/features/cycles/list-cycles";
import { getRoundReport } from "#lib/features/cycles/round-report";
import { decideApplicants } from "#lib/features/decisions/decide";
import { previewDecision } from "#lib/features/decisions/preview-decision";
import { exportRows } from "#lib/features/exports/export-rows";
import { getKits } from "#lib/features/kits/get-kit";
import { getReading } from "#lib/features/review/get-reading";
import { listApplicants } from "#lib/features/review/list-applicants";
import { createPermissionFixture } from "#testing/permission-fixture";
import { createScorecard, DOCUMENTS, submitScorecard } from "#testing/review-fixture";

describe("in a cycle shared by two companies", () => {
  test("a recruiter gets no data about the other company's applicant", async () => {
    const { actors, cycleId, ids, select, evaluators } = await createPermissionFixture();
    const { recruiter, admin } = actors;
    await submitScorecard(admin, ids[1], createScorecard(4));
    const responses = await Promise.all([
      getCycle(recruiter, cycleId),
      listApplicants(recruiter, cycleId, DOCUMENTS),
      listApplicants(recruiter, cycleId, { ...DOCUMENTS, q: "물류센터" }),
      getReading(recruiter, ids[0], DOCUMENTS),
      getKits(recruiter, { ids }),
      previewDecision(recruiter, select()),
      ...["decisions", "ratings"].map(async (table) =>
        Array.fromAsync(await exportRows(recruiter, cycleId, table, "en")),
      ),
    ]);
    expect(JSON.stringify(responses)).not.toMatch(new RegExp(`T-2|한가람|물류|${ids[1]}`));
    expect((await listCycles(recruiter)).find(({ id }) => id === cycleId).applicants).toBe(1);
    expect(await listCycles(actors.otherRecruiter)).toEqual([]);
    expect((await getRoundReport(recruiter, cycleId, "documents")).readers.map(({ id }) => id)).toEqual([
      actors.evaluator.id,
    ]);

    await expect(getReading(recruiter, ids[1], DOCUMENTS)).rejects.toMatchObject({ code: "notFound" });
    await expect(
      decideApplicants(recruiter, { selection: select([ids[1]]), expected: 1, choice: "hold", reason: "R" }),
    ).rejects.toMatchObject({ code: "notFound" });
    expect(
      await assignReaders(recruiter, {
        selection: select([ids[1]]),
        readerIds: [evaluators[2].id],
        plan: { readersEach: 3 },
      }),
    ).toEqual({ assigned: 0, understaffedCount: 0, endedCount: 0 });
    expect(
      await assignReaders(admin, { selection: select([ids[1]]), readerIds: [recruiter.id], plan: { readersEach: 3 } }),
    ).toEqual({ assigned: 0, understaffedCount: 1, endedCount: 0 });
  });

  test("an evaluator gets only their assigned applicant, masked, and no decisions", async () => {
    const { actors, ids } = await createPermissionFixture();
    const reading = await getReading(actors.evaluator, ids[0], DOCUMENTS);
    const responses = [reading, await getQueues(actors.evaluator), await getKits(actors.evaluator, { ids })];
    expect(JSON.stringify(responses)).not.toMatch(new RegExp(`Nora|example\\.com|T-2|${ids[1]}`));
    expect(reading.decisions).toEqual([]);
    expect(await getKits(actors.idleEvaluator, { ids })).toEqual([]);
  });
});
