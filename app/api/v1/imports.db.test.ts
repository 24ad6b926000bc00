import { randomUUID } from "node:crypto";
import { expect, test, vi } from "vitest";
import { readApplications } from "#lib/core/intake/read-applications";
import { runJob } from "#lib/entrypoints/worker/run-job";
import { listCycles } from "#lib/features/cycles/list-cycles";
import { eraseApplicant } from "#lib/features/erasure/erase";
import { storeCycle } from "#lib/features/imports/store-cycle";
import { getProgress } from "#lib/features/runs/get-progress";
import { db } from "#lib/platform/db/client";
import { createEmptyCycle } from "#testing/api-client";
import { ENGLISH, KOREAN, readSampleWithRotatedAnswers } from "#testing/applicants";
import { createActor } from "#testing/review-fixture";
import { createTempDirectory, toAnswerRows } from "#testing/temp-directory";

test("an empty cycle is visible to an admin and not to a recruiter", async () => {
  const { admin, callApi, cycleId } = await createEmptyCycle();
  const recruiter = await createActor("recruiter", ["A"]);
  expect((await callApi("/cycles")).cycles[0]).toMatchObject({ cycleId, applicants: 0 });
  expect((await getProgress(admin, cycleId)).runnableCount).toBe(0);
  expect((await listCycles(recruiter)).map(({ id }) => id)).not.toContain(cycleId);
  await expect(getProgress(recruiter, cycleId)).rejects.toMatchObject({ code: "notFound" });
  expect((await callApi(`/cycles/${cycleId}/runs`, {})).error.code).toBe("nothingToRun");
  expect((await callApi(`/cycles/${randomUUID()}/results`)).status).toBe(404);
});

test("a JSON import stores the same rows as the equivalent table import", async () => {
  using directory = createTempDirectory();
  const applicants = await readSampleWithRotatedAnswers();
  applicants[1].answers[0].text += ` ${"둘째 줄".normalize("NFD")}<br>900101-1234567&nbsp;입니다.\r\n`;
  const table = await readApplications(directory.write("same.csv", toAnswerRows(applicants)));
  const { postApplicants, cycleId } = await createEmptyCycle();
  expect(await postApplicants({ applicants })).toMatchObject({ added: 20, held: 1 });
  const listStoredApplicants = (cycleId) =>
    db.applicant.findMany({
      where: { cycleId },
      select: {
        externalId: true,
        name: true,
        revisions: { select: { hash: true } },
        flags: { select: { kind: true, answer: true }, orderBy: [{ answer: "asc" }, { kind: "asc" }] },
      },
      orderBy: { position: "asc" },
    });
  expect(await listStoredApplicants(cycleId)).toEqual(
    await listStoredApplicants(await storeCycle({ name: "Table", sample: false }, table)),
  );
});

test("invalid input is rejected with its field's path, and nothing is stored", async () => {
  const { postApplicants, callApi, cycleId } = await createEmptyCycle();
  for (const [second, field] of [
    [ENGLISH, "applicants[1].id"],
    [{ ...KOREAN, id: " " }, "applicants[1].id"],
    [{ ...KOREAN, optOut: true }, "applicants[1].optOut"],
    [{ ...KOREAN, answers: [{ question: "", text: "a" }] }, "applicants[1].answers[0].question"],
    [{ ...KOREAN, answers: [{ question: "Q", text: "a".repeat(100_001) }] }, "applicants[1].answers[0].text"],
  ])
    expect((await postApplicants({ applicants: [ENGLISH, second] })).error).toEqual({
      code: "invalidField",
      field,
      message: expect.stringContaining(field),
    });
  expect((await postApplicants(Buffer.from([0x22, 0xb0, 0xa1, 0x22]))).error.code).toBe("invalidJson");
  expect((await postApplicants(Buffer.alloc(32_000_001))).status).toBe(413);
  expect((await callApi(`/cycles/${cycleId}/results?cursor=x`)).error.field).toBe("cursor");
  expect((await callApi("/runs/7")).error.field).toBe("runId");
  expect((await postApplicants()).headers.get("allow")).toBe("POST");
  expect(await db.applicant.count({ where: { cycleId } })).toBe(0);
});

test("a run skips opted-out applicants, and a changed applicant requires whenChanged", async () => {
  const { postApplicants, callApi, cycleId } = await createEmptyCycle();
  const { applicantIds } = await postApplicants({ applicants: [ENGLISH, { ...KOREAN, optedOut: true }] });
  const { runId, total } = await callApi(`/cycles/${cycleId}/runs`, {});
  expect(total).toBe(1);
  expect((await callApi(`/applicants/${applicantIds[0]}/result`)).error.code).toBe("noResult");
  await runJob({ runId, applicantId: applicantIds[0] }, undefined);
  const run = (await callApi(`/runs/${runId}`)).body;
  expect(run).toMatchObject({ status: "finished", done: 1 });
  expect((await callApi(`/cycles/${cycleId}/runs`)).runs).toEqual([run]);

  const applicants = [{ ...ENGLISH, role: "Planner" }, KOREAN];
  expect((await postApplicants({ applicants })).error.message).toMatch(/^whenChanged.*T-1$/);
  expect(await postApplicants({ applicants, whenChanged: "keep" })).toMatchObject({
    kept: 1,
    identical: 1,
    applicantIds,
  });
  expect((await callApi(`/cycles/${cycleId}/results`)).results).toHaveLength(1);
  expect(await postApplicants({ applicants, whenChanged: "replace" })).toMatchObject({ replaced: 1 });
  expect((await callApi(`/cycles/${cycleId}/results`)).results).toEqual([]);
  expect((await callApi(`/applicants/${applicantIds[1]}/result`)).error.code).toBe("optedOut");
});

test("an idempotency key replays the first response to a concurrent duplicate, and rejects a different request", async () => {
  const { postApplicants, callApi, admin } = await createEmptyCycle();
  const cycles = await Promise.all([1, 2, 3].map(() => callApi("/cycles", { name: "Once" }, "cycle")));
  expect(new Set(cycles.map(({ cycleId }) => cycleId)).size).toBe(1);
  const list = { applicants: [ENGLISH] };
  const [first, duplicate] = await Promise.all([postApplicants(list, "T-1"), postApplicants(list, "T-1")]);
  expect(first.added).toBe(1);
  expect(duplicate.body).toEqual(first.body);
  expect((await postApplicants({ applicants: [KOREAN] }, "T-1")).status).toBe(422);
  expect((await callApi(`/cycles/${cycles[0].cycleId}/applicants`, list, "T-1")).status).toBe(422);

  await eraseApplicant(admin, { id: first.applicantIds[0], confirmation: "T-1" });
  expect((await postApplicants(list, "T-1")).body).toEqual(first.body);
  expect(await db.applicant.count({ where: { id: first.applicantIds[0] } })).toBe(0);
  expect(JSON.stringify(await db.idempotentRequest.findMany())).not.toContain("T-1");
});

test("a retry completes a request whose transaction was aborted", async () => {
  const { postApplicants, cycleId } = await createEmptyCycle();
  const list = { applicants: [{ ...ENGLISH, optedOut: true }] };
  await db.$transaction(async (tx) => {
    // The lock blocks the import after it writes its idempotency claim and applicant, and before it commits.
    await tx.$executeRaw`LOCK "AuditEvent" IN SHARE MODE`;
    const interruptedRequest = postApplicants(list, "batch");
    const terminateBlockedBackend = () => db.$executeRaw`
      SELECT pg_terminate_backend(pid) FROM pg_locks WHERE NOT granted AND relation = '"AuditEvent"'::regclass
        AND database = (SELECT oid FROM pg_database WHERE datname = current_database())`;
    await vi.waitUntil(terminateBlockedBackend, { timeout: 50_000 });
    expect((await interruptedRequest).status).toBe(500);
  });
  expect(await db.applicant.count({ where: { cycleId } })).toBe(0);
  expect((await postApplicants(list, "batch")).added).toBe(1);
});
