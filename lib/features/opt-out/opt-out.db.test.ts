import { expect, test, vi } from "vitest";
import { runJob } from "#lib/entrypoints/worker/run-job";
import { eraseApplicant } from "#lib/features/erasure/erase";
import { storeCycle } from "#lib/features/imports/store-cycle";
import { getKit, getKits } from "#lib/features/kits/get-kit";
import { saveKit } from "#lib/features/kits/save-kit";
import { startRun } from "#lib/features/runs/start-run";
import { db } from "#lib/platform/db/client";
import { createTestModel } from "#testing/analyze";
import { createEmptyCycle } from "#testing/api-client";
import { ENGLISH, KOREAN } from "#testing/applicants";
import { createActor, createReviewFixture } from "#testing/review-fixture";
import { startScriptedModel } from "#testing/scripted-model";
import { setOptOut } from "./opt-out.ts";

test("the API takes an opt-out by id alone, during a run, and keeps the essay", async () => {
  const { admin, postApplicants, callApi, cycleId } = await createEmptyCycle();
  const { applicantIds } = await postApplicants({ applicants: [{ ...ENGLISH, id: "00412" }, KOREAN] });
  await eraseApplicant(admin, { id: applicantIds[1], confirmation: "T-2" });
  await callApi(`/cycles/${cycleId}/runs`, {});
  const applicants = [
    { id: "T-2", optedOut: true },
    { ...ENGLISH, id: "new" },
    { id: "412", optedOut: true },
  ];
  expect(await postApplicants({ applicants })).toMatchObject({
    added: 1,
    identical: 1,
    optedOut: 1,
    erasedIds: ["T-2"],
    applicantIds: [null, expect.any(String), applicantIds[0]],
  });
  const readApplicant = () => db.applicant.findUnique({ where: { id: applicantIds[0] }, include: { revisions: true } });
  expect(await readApplicant()).toMatchObject({
    optedOut: true,
    queuedRunId: null,
    name: ENGLISH.name,
    revisions: { length: 1 },
  });

  const withdrawal = { id: "00412", optedOut: false };
  expect((await postApplicants({ applicants: [withdrawal, { id: "nobody", optedOut: true }] })).error).toMatchObject({
    code: "unknownApplicants",
    message: expect.stringContaining("nobody"),
  });
  expect((await postApplicants({ applicants: [{ id: "00412" }] })).error.field).toBe("applicants[0].answers");
  expect((await readApplicant()).optedOut).toBe(true);
  expect(await postApplicants({ applicants: [withdrawal] })).toMatchObject({ identical: 1, optedOut: 0 });
  expect((await readApplicant()).optedOut).toBe(false);
});

test.each([
  ["is journalled after an opt-out", true],
  ["is not journalled if another worker may own the job", false],
])("a call in flight when its lease expires %s", async (_name, isOptOut) => {
  const admin = await createActor("admin");
  const cycleId = await storeCycle({ name: "Test", sample: false }, [ENGLISH]);
  const controller = new AbortController();
  using model = await startScriptedModel(async () => {
    if (isOptOut) await setOptOut(admin, { cycleId, codes: ["T-1"], optedOut: true });
    controller.abort();
  });
  vi.stubEnv("LLM_BASE_URL", model.url);
  const runId = await startRun(admin, cycleId).finally(vi.unstubAllEnvs);
  const { id: applicantId } = await db.applicant.findFirst({ where: { cycleId } });
  const lease = { signal: controller.signal, isValid: () => !controller.signal.aborted };

  await expect(runJob({ runId, applicantId }, createTestModel(model.url), lease)).rejects.toThrow("aborted");
  expect(model.calls.length).toBeGreaterThan(0);
  expect(await db.call.count({ where: { applicantId } })).toBe(isOptOut ? model.calls.length : 0);
  expect(await db.result.count({ where: { applicantId } })).toBe(0);
});

test("a kit withholds picked, edited and copied model questions while the applicant is opted out", async () => {
  using server = await startScriptedModel();
  const { admin, cycleId, ids } = await createReviewFixture([ENGLISH], createTestModel(server.url));
  const [picked, edited, copied] = (await getKit(admin, ids[0])).suggestions;
  const typed = { key: "typed:1", main: "What went wrong?", probes: [], cites: [] };
  const standard = { ...typed, key: "questions:teamwork:0", main: "What did you learn?" };
  const questions = [
    picked,
    { ...edited, main: "Why a scanner?", probes: [] },
    { ...copied, key: "typed:2" },
    typed,
    standard,
  ];
  const edit = { applicantId: ids[0], day: "2030-03-02" };
  await saveKit(admin, { ...edit, baseVersion: 0, questions });

  await setOptOut(admin, { cycleId, codes: ["T-1"], optedOut: true });
  expect(await getKits(admin, { cycleId, day: edit.day })).toMatchObject([
    { personal: [typed, standard], suggestions: [], withheldCount: 3 },
  ]);
  await saveKit(admin, { ...edit, baseVersion: 1, questions: [typed] });
  await setOptOut(admin, { cycleId, codes: ["T-1"], optedOut: false });
  expect((await getKit(admin, ids[0])).personal.map(({ key }) => key)).toEqual([
    typed.key,
    picked.key,
    edited.key,
    "typed:2",
  ]);
});
