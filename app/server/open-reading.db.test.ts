import { expect, test } from "vitest";
import { storeCycle } from "#lib/features/imports/store-cycle";
import { getReading } from "#lib/features/review/get-reading";
import { startRun } from "#lib/features/runs/start-run";
import { db } from "#lib/platform/db/client";
import { ENGLISH } from "#testing/applicants";
import { createActor, createReviewFixture, DOCUMENTS } from "#testing/review-fixture";
import { openReading } from "./open-reading.ts";

test("openReading prioritises a queued applicant's job, and neither getReading nor a prefetch does", async () => {
  const admin = await createActor("admin");
  const cycleId = await storeCycle({ name: "Test", sample: false }, [ENGLISH]);
  await startRun(admin, cycleId);
  const { id } = await db.applicant.findFirst({ where: { cycleId } });
  const readJobs = () => db.$queryRaw`SELECT priority FROM pgboss.job WHERE singleton_key = ${id}`;

  const initialJobs = await readJobs();
  expect(initialJobs[0].priority).toBeLessThan(1);
  await getReading(admin, id, DOCUMENTS);
  await openReading(admin, id, DOCUMENTS, { isPrefetch: true });
  expect(await readJobs()).toEqual(initialJobs);
  await openReading(admin, id, DOCUMENTS);
  expect(await readJobs()).toEqual([{ priority: 1 }]);
});

test("a prefetch is audited with its view, and does not suppress the event of a later opening", async () => {
  const { admin, ids, cycleId } = await createReviewFixture();
  await openReading(admin, ids[0], DOCUMENTS, { isPrefetch: true });
  await openReading(admin, ids[0], DOCUMENTS);
  expect(
    await db.auditEvent.findMany({ where: { cycleId, applicantId: ids[0] }, orderBy: { id: "asc" } }),
  ).toMatchObject([{ action: "prefetched", detail: { view: "stored" } }, { action: "unmasked" }]);
});
