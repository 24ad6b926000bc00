import { expect, test } from "vitest";
import { eraseApplicant } from "#lib/features/erasure/erase";
import { db } from "#lib/platform/db/client";
import { ENGLISH } from "#testing/applicants";
import { attachFiles, confirmAll, getRejectionCodes, NO_CHANGES } from "#testing/cvs";
import { makeZip } from "#testing/documents";
import { createActor, createReviewFixture } from "#testing/review-fixture";
import { confirmCvs, discardCvBatch, renewCvBatch } from "./attach-cvs.ts";

const JANE = "Jane Doe\nExperience\nRan the billing platform.";
const OMAR = "Omar Haddad\nExperience\nPlanned routes for four depots.";
const UNCERTAIN = "Skills\nSQL\nIda Voss\nOperations Analyst";
const NEW_CYCLE = { name: "Hires", role: "Engineer", blind: true };

const createCycle = (...applicants) =>
  createReviewFixture(applicants.map((applicant) => ({ ...ENGLISH, ...applicant })));

async function listApplicants(cycleId) {
  const include = { revisions: { orderBy: { version: "desc" }, take: 1 } };
  const applicants = await db.applicant.findMany({ where: { cycleId }, orderBy: { position: "asc" }, include });
  return applicants.map((row) => ({ ...row, cv: row.revisions[0].answers.find(({ kind }) => kind === "cv")?.text }));
}

test("an uncertain name blocks the whole batch, which can be confirmed only once", async () => {
  const admin = await createActor("admin");
  const into = { ...NEW_CYCLE, name: crypto.randomUUID() };
  const report = await attachFiles(admin, into, { "1.txt": JANE, "2.txt": UNCERTAIN });
  expect(report.pending).toMatchObject({
    readyCount: 1,
    questions: [{ file: "2.txt", reason: "uncertainName", candidates: ["Ida Voss"], excerpt: UNCERTAIN }],
  });
  expect(await db.cycle.count({ where: { name: into.name } })).toBe(0);

  const results = await Promise.allSettled([0, 1].map(() => confirmAll(admin, report, "add", "Ida K. Voss")));
  expect(results.map(({ reason }) => reason?.code).sort()).toEqual(["uploadGone", undefined]);
  const cycles = await db.cycle.findMany({ where: { name: into.name } });
  expect(cycles).toHaveLength(1);
  expect(await listApplicants(cycles[0].id)).toMatchObject([{ name: "Jane Doe" }, { name: "Ida K. Voss" }]);
});

test("a batch with a question unanswered stays pending, and can be discarded by an admin only", async () => {
  const [admin, recruiter] = [await createActor("admin"), await createActor("recruiter")];
  const { pending } = await attachFiles(admin, NEW_CYCLE, { "2.txt": UNCERTAIN });
  const secondReport = await confirmCvs(admin, { batchId: pending.batchId, confirmations: [] });
  expect(secondReport.pending.questions).toEqual(pending.questions);
  const { batchId } = secondReport.pending;
  await expect(confirmAll(recruiter, secondReport, "add", "")).rejects.toMatchObject({ code: "forbidden" });
  for (const operation of [renewCvBatch, discardCvBatch])
    await expect(operation(recruiter, batchId)).rejects.toMatchObject({ code: "forbidden" });
  await discardCvBatch(admin, batchId);
  await expect(confirmAll(admin, secondReport, "add", "")).rejects.toMatchObject({ code: "uploadGone" });
});

test("a later file with the same generic name is a new applicant, and identical text is a duplicate", async () => {
  const admin = await createActor("admin");
  const { cycle } = await attachFiles(admin, NEW_CYCLE, { "Resume 2026.txt": JANE });
  const files = { "Resume 2026.txt": OMAR, "CV (1).txt": JANE };
  const report = await attachFiles(admin, { cycleId: cycle.id, role: "Engineer" }, files);
  expect(report).toMatchObject({ cycle: { name: "Hires" }, counts: { ...NO_CHANGES, added: 1, identical: 1 } });
  expect(await listApplicants(cycle.id)).toMatchObject([
    { name: "Jane Doe", cv: JANE, hasGeneratedId: true },
    { name: "Omar Haddad", cv: OMAR, hasGeneratedId: true },
  ]);
});

test("a CV with another name is skipped by default, and may become a new applicant", async () => {
  const { admin, cycleId } = await createCycle({ id: "1", name: "Jane Doe" });
  const into = { cycleId, role: "Engineer" };
  const report = await attachFiles(admin, into, { "1.txt": OMAR });
  expect(report.pending.questions).toMatchObject([{ reason: "differentName", actions: ["skip", "attach", "add"] }]);
  await confirmAll(admin, report, "add", "Omar Haddad");
  expect(await listApplicants(cycleId)).toMatchObject([
    { externalId: "1", cv: undefined },
    { name: "Omar Haddad", cv: OMAR, hasGeneratedId: true },
  ]);
});

test("a confirmed CV with another name keeps the applicant's name and adds its own as a known value", async () => {
  const { admin, cycleId } = await createCycle({ id: "1", name: "Jane Roe" });
  await confirmAll(admin, await attachFiles(admin, { cycleId }, { "1.txt": JANE }), "attach", "Jane Doe");
  expect(await listApplicants(cycleId)).toMatchObject([
    { name: "Jane Roe", cv: JANE, knownValues: [{ kind: "name", value: "Jane Doe" }] },
  ]);
});

test("a name in another script needs no confirming, and an applicant with no name gets the CV's", async () => {
  const { admin, cycleId } = await createCycle({ id: "1", name: "한가람" }, { id: "2", name: "" });
  const { counts } = await attachFiles(admin, { cycleId }, { "1.txt": "Garam Han\nSkills\nSQL", "2.txt": OMAR });
  expect(counts).toEqual({ ...NO_CHANGES, attached: 2, named: 1 });
  expect(await listApplicants(cycleId)).toMatchObject([{ name: "한가람" }, { name: "Omar Haddad" }]);
});

test("a generated id is not a match by itself", async () => {
  const { admin, cycleId } = await createCycle({ id: "1", name: "Jane Doe" });
  await db.applicant.updateMany({ where: { cycleId }, data: { hasGeneratedId: true } });
  const report = await attachFiles(admin, { cycleId }, { "1.txt": "Ten years in logistics." });
  expect(report.pending.questions).toMatchObject([{ reason: "generatedId", actions: ["skip", "attach"] }]);
  expect(getRejectionCodes(await confirmAll(admin, report, "skip", ""))).toEqual({ "1.txt": "cvSkipped" });
  await attachFiles(admin, { cycleId, role: "Engineer" }, { "1.txt": OMAR });
  expect(await listApplicants(cycleId)).toMatchObject([{ externalId: "1", cv: undefined }, { cv: OMAR }]);
});

test("a ZIP may have one directory per applicant, named by an id with or without leading zeros", async () => {
  const { admin, cycleId } = await createCycle(
    { id: "0010", name: "Jane Doe" },
    { id: "0011", name: "Omar Haddad" },
    { id: "1", name: "Ida Voss" },
  );
  const zip = await makeZip({
    "2027/0010/1_resume.txt": JANE,
    "2027/0010/2_cover letter.txt": "I would like to apply.",
    "2027/11_Omar Haddad/이력서.txt": OMAR,
  });
  const report = await attachFiles(admin, { cycleId }, { "cvs.zip": zip });
  expect(getRejectionCodes(report)).toEqual({ "2027/0010/2_cover letter.txt": "cvOtherFile" });
  expect(await listApplicants(cycleId)).toMatchObject([{ cv: JANE }, { cv: OMAR }, { cv: undefined }]);
});

test("an erased applicant's CV is skipped until an admin allows it", async () => {
  const admin = await createActor("admin");
  const files = { "0007.txt": JANE, "Resume.txt": OMAR };
  const cycleId = (await attachFiles(admin, NEW_CYCLE, files)).cycle.id;
  for (const { id, externalId } of await listApplicants(cycleId))
    await eraseApplicant(admin, { id, confirmation: externalId });
  const into = { cycleId, role: "Engineer" };
  expect(getRejectionCodes(await attachFiles(admin, into, files))).toEqual({
    "0007.txt": "cvErased",
    "Resume.txt": "cvErased",
  });
  expect((await attachFiles(admin, { ...into, allowErased: true }, files)).counts.added).toBe(2);
  expect(await listApplicants(cycleId)).toHaveLength(2);
});
