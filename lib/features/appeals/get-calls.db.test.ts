import { expect, test } from "vitest";
import { addToCycle } from "#lib/features/imports/store-cycle";
import { setOptOut } from "#lib/features/opt-out/opt-out";
import { db } from "#lib/platform/db/client";
import { createTestModel } from "#testing/analyze";
import { ENGLISH, KOREAN } from "#testing/applicants";
import { createReviewFixture, runJobsInline } from "#testing/review-fixture";
import { startScriptedModel } from "#testing/scripted-model";
import { getCalls } from "./get-calls.ts";

test("the calls of a replaced essay, and those that led to no result, stay readable", async () => {
  using server = await startScriptedModel();
  const model = createTestModel(server.url);
  const { admin, cycleId, ids } = await createReviewFixture([ENGLISH], model);
  const firstCallCount = server.calls.length;
  await addToCycle(cycleId, [{ ...KOREAN, id: "T-1" }], "replace", { replacesWhole: true });
  const firstVersion = await getCalls(admin, ids[0], "en");
  expect(firstVersion).toMatchObject({
    version: 1,
    isReplaced: true,
    identical: true,
    calls: { length: firstCallCount },
  });

  server.script = () => setOptOut(admin, { cycleId, codes: ["T-1"], optedOut: true });
  await runJobsInline(admin, cycleId, undefined, model);
  expect(await db.result.count({ where: { applicantId: ids[0] } })).toBe(1);
  const other = await getCalls(admin, ids[0], "en", { version: "other" });
  expect(other).toMatchObject({ versions: [1, "other"], calls: { length: server.calls.length - firstCallCount } });
  for (const { sentPrompt } of other.calls)
    expect(server.calls.map(({ body }) => body.messages[1].content)).toContain(sentPrompt);
  await expect(getCalls(admin, ids[0], "en", { version: 2 })).rejects.toMatchObject({ code: "notFound" });
});
