import { readdirSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { Readable } from "node:stream";
import { stringify } from "csv-stringify/sync";
import { afterEach, expect, test, vi } from "vitest";
import { createRevision } from "#engines/essay/revision";
import { deleteAbandonedUploads } from "#lib/core/intake/upload";
import { indexBatch } from "#lib/core/search/indexer";
import { getReading } from "#lib/features/review/get-reading";
import { db } from "#lib/platform/db/client";
import { ENGLISH, KOREAN } from "#testing/applicants";
import { createActor, createReviewFixture, createScorecard, DOCUMENTS, submitScorecard } from "#testing/review-fixture";
import { toAnswerRows } from "#testing/temp-directory";
import { findPeers } from "./find-peers.ts";
import { createSampleCycle, importTable, previewTable, saveTableUpload } from "./import-table.ts";
import { addToCycle, storeCycle } from "./store-cycle.ts";

const admin = await createActor("admin");
const uploadDirectory = join(process.env.MITJUL_DATA_DIR, "uploads");
const uploadRows = (rows) => saveTableUpload(admin, Readable.from([Buffer.from(stringify(rows))]));
const withText = (application, text) => ({ ...application, answers: [{ question: "경험을 적어 주십시오.", text }] });

afterEach(() => vi.unstubAllEnvs());

test("an import is atomic, stores no unmapped column or resident number, and deletes its upload", async () => {
  const rows = toAnswerRows([withText(KOREAN, "제 번호는 900101-1234567입니다.")]).map((row, index) => [
    ...row,
    index ? "unmapped-marker" : "비고",
  ]);
  const request = {
    uploadId: await uploadRows([...rows, ["T-9"]]),
    options: {},
    into: { name: "Upload", blind: true, companies: [] },
  };
  expect(await previewTable(admin, request)).toMatchObject({
    problems: [{ code: "raggedRow", values: { row: "3" } }],
    counts: { applicants: 1 },
  });
  await expect(importTable(admin, request)).rejects.toMatchObject({ code: "raggedRow" });
  expect(await db.cycle.count()).toBe(0);

  await importTable(admin, { ...request, options: { excludeBrokenRows: true } });
  const stored = JSON.stringify(
    await db.applicant.findMany({ include: { revisions: true, search: true, flags: true } }),
  );
  expect(stored).toContain("제 번호는");
  expect(stored).not.toMatch(/unmapped-marker|1234567/);

  const [recentId, abandonedId] = [await uploadRows(rows), await uploadRows(rows)];
  utimesSync(join(uploadDirectory, abandonedId), 0, 0);
  await deleteAbandonedUploads();
  expect(readdirSync(uploadDirectory)).toEqual([recentId]);
});

test("a second import adds new rows, skips identical ones and requires a choice for changed ones", async () => {
  const { cycleId, ids } = await createReviewFixture([ENGLISH, KOREAN]);
  await submitScorecard(admin, ids[1], createScorecard(3));
  const rows = toAnswerRows([
    ENGLISH,
    { ...KOREAN, answers: [{ ...KOREAN.answers[0], text: "새로 쓴 글입니다." }] },
    withText({ ...KOREAN, id: "T-3" }, "처음 쓴 글입니다."),
  ]);
  const importAgain = async (whenChanged) =>
    importTable(admin, { uploadId: await uploadRows(rows), options: {}, into: { cycleId, whenChanged } });
  const countRevisions = async () =>
    (
      await db.applicant.findMany({ where: { cycleId }, include: { revisions: true }, orderBy: { position: "asc" } })
    ).map((applicant) => applicant.revisions.length);

  expect(await previewTable(admin, { uploadId: await uploadRows(rows), cycleId, options: {} })).toMatchObject({
    counts: { applicants: 3 },
    comparison: { addedCount: 1, changed: { items: [{ id: "T-2" }] } },
  });
  await expect(importAgain()).rejects.toMatchObject({ code: "changedApplicants" });
  await importAgain("keep");
  expect(await countRevisions()).toEqual([1, 1, 1]);
  await importAgain("replace");
  expect(await countRevisions()).toEqual([1, 2, 1]);
  expect(await getReading(admin, ids[1], DOCUMENTS)).toMatchObject({
    findings: undefined,
    own: { submittedCard: { overall: { rating: 3 } }, outdatedBy: "text" },
    application: { answers: [{ text: "새로 쓴 글입니다." }, { text: "" }] },
  });
});

test("a new applicant gets the next position despite gaps, and is compared with stored applicants", async () => {
  const other = withText({ ...KOREAN, id: "gone" }, "곧 지워질 글입니다.");
  const cycleId = await storeCycle({ name: "Gaps", sample: false }, [other, ENGLISH, KOREAN]);
  await db.applicant.deleteMany({ where: { cycleId, externalId: "gone" } });
  await addToCycle(cycleId, [KOREAN, { ...ENGLISH, id: "copy" }]);
  const applicants = await db.applicant.findMany({
    where: { cycleId },
    include: { flags: { where: { kind: "shared-passage" } } },
    orderBy: { position: "asc" },
  });
  expect(applicants.map(({ externalId, position, flags }) => [externalId, position, flags[0]?.detail])).toEqual([
    ["T-1", 2, "copy"],
    ["T-2", 3, undefined],
    ["copy", 4, "T-1"],
  ]);
});

test("in a large cycle, the peers are the latest applicants and those who share a passage", async () => {
  const others = Array.from({ length: 600 }, (_, index) =>
    withText({ ...KOREAN, id: `N-${index}` }, `${index}번째 글.`),
  );
  const cycleId = await storeCycle({ name: "Peers", sample: false }, [ENGLISH, ...others]);
  const answers = ENGLISH.answers.map(({ question, text }) => ({ question, text: `First. ${text.toUpperCase()}` }));
  const copy = { ...ENGLISH, id: "copy", role: "Another role", answers };
  const findPeerIds = async () => (await findPeers(db, cycleId, [copy], [])).map(({ id }) => id);
  expect(await findPeerIds()).toHaveLength(601);
  while (await indexBatch());
  expect(await findPeerIds()).toEqual(["T-1", ...others.slice(100).map(({ id }) => id)]);

  await addToCycle(cycleId, [copy]);
  const flagged = await db.applicant.findMany({
    where: { cycleId, flags: { some: { kind: "shared-passage" } } },
    orderBy: { position: "asc" },
  });
  expect(flagged.map(({ externalId, position }) => [externalId, position])).toEqual([
    ["T-1", 1],
    ["copy", 602],
  ]);
});

test("with no model, the English sample includes recorded results and their calls", async () => {
  const cycleId = await createSampleCycle(admin, "en");
  const results = await db.result.findMany({
    where: { applicant: { cycleId } },
    include: { applicant: { include: { calls: true } } },
  });
  expect(results.map(({ applicant }) => applicant.position).sort()).toEqual([1, 2]);
  for (const { id, analysis, plan, applicant } of results) {
    expect(new Set(applicant.calls.map(({ model }) => model))).toEqual(new Set([plan.model]));
    const { resultId, findings } = await getReading(admin, applicant.id, DOCUMENTS);
    expect([resultId, findings.questions]).toEqual([id, analysis.questions]);
  }
  vi.stubEnv("LLM_BASE_URL", "http://127.0.0.1:1/v1");
  expect(await db.result.count({ where: { applicant: { cycleId: await createSampleCycle(admin, "en") } } })).toBe(0);
});

test("an import in worker threads keeps each applicant's text and order", async () => {
  const applications = Array.from({ length: 2050 }, (_, index) =>
    withText({ ...KOREAN, id: `N-${index}` }, `${index}번째 "글"입니다. \\끝`),
  );
  const into = { name: "Threads", blind: true, companies: [] };
  const cycleId = await importTable(admin, {
    uploadId: await uploadRows(toAnswerRows(applications)),
    options: {},
    into,
  });
  const stored = await db.applicant.findMany({
    where: { cycleId },
    include: { revisions: true },
    orderBy: { position: "asc" },
  });
  expect(stored.map(({ externalId, revisions: [{ hash, answers }] }) => [externalId, hash, answers[0].text])).toEqual(
    applications.map((application) => [application.id, createRevision(application).hash, application.answers[0].text]),
  );
});

test("an import with more than 10,000 roles is rejected", async () => {
  const applications = Array.from({ length: 10_001 }, (_, n) => ({ ...ENGLISH, id: `N-${n}`, role: `Text ${n}` }));
  await expect(storeCycle({ name: "Roles", sample: false }, applications)).rejects.toMatchObject({
    code: "tooManyRoles",
  });
});

test("an import that fails in a later batch stores nothing", async () => {
  const applications = Array.from({ length: 250 }, (_, index) => withText({ ...KOREAN, id: `N-${index % 249}` }, "글"));
  await expect(storeCycle({ name: "Failed", sample: false }, applications)).rejects.toThrow(
    "Applicant_cycleId_externalId_key",
  );
  expect(await db.cycle.count({ where: { name: "Failed" } })).toBe(0);
});
