import { expect, test } from "vitest";
import { defaultTalentModel } from "#engines/talent/talent-model";
import { indexBatch } from "#lib/core/search/indexer";
import { exportRows } from "#lib/features/exports/export-rows";
import { getProgress } from "#lib/features/runs/get-progress";
import { saveTalent } from "#lib/features/talent/edit-talent";
import { db } from "#lib/platform/db/client";
import { ENGLISH } from "#testing/applicants";
import {
  createReviewFixture,
  createScorecard,
  DOCUMENTS,
  runJobsInline,
  submitScorecard,
} from "#testing/review-fixture";
import { addAnnotation } from "./annotate.ts";
import { getReading } from "./get-reading.ts";
import { listApplicants } from "./list-applicants.ts";
import { saveScorecard } from "./save-scorecard.ts";

test("a stale save from a second tab is rejected, but a tab that lost a response can save again", async () => {
  const {
    admin,
    ids: [id],
  } = await createReviewFixture();
  const save = (clientTabId, baseVersion, note, sequence = 2) =>
    saveScorecard(admin, id, {
      ...DOCUMENTS,
      card: createScorecard(null, note),
      baseVersion,
      clientTabId,
      sequence,
    });
  expect((await Promise.all([save("a", 0, "one"), save("b", 0, "two")])).map(({ saved }) => saved).sort()).toEqual([
    false,
    true,
  ]);
  const { clientTabId } = await db.assignment.findFirst({ where: { applicantId: id } });
  expect(await save(clientTabId, 0, "three")).toMatchObject({ saved: true, version: 2 });
  expect(await save(clientTabId, 0, "late", 1)).toMatchObject({ saved: false });
  expect(await save("c", 1, "four")).toMatchObject({ saved: false, card: createScorecard(null, "three") });
  await expect(
    submitScorecard(admin, (await createReviewFixture()).ids[0], createScorecard(null)),
  ).rejects.toMatchObject({
    code: "overallNeeded",
  });
});

test("others' ratings are hidden on every path until one's own is submitted", async () => {
  const {
    cycleId,
    recruiter,
    evaluators: [first, second],
    assignReviewers,
    ids: [id],
  } = await createReviewFixture();
  await assignReviewers([first, second, recruiter]);
  await submitScorecard(first, id, createScorecard(4, "telling note"));
  const getRatingVisibility = async () => [
    (await getReading(recruiter, id, DOCUMENTS)).others.cards.some(({ card }) => card),
    (await listApplicants(recruiter, cycleId, DOCUMENTS)).rows[0].readers.some(({ overall }) => overall),
    (await Array.fromAsync(await exportRows(recruiter, cycleId, "ratings", "en"))).flat().includes("telling note"),
  ];
  expect(await getRatingVisibility()).toEqual([false, false, false]);
  await submitScorecard(recruiter, id, createScorecard(3));
  expect(await getRatingVisibility()).toEqual([true, true, true]);

  expect(JSON.stringify(await getReading(second, id, DOCUMENTS))).not.toContain("telling note");
  await submitScorecard(second, id, createScorecard(1));
  expect(JSON.stringify(await getReading(second, id, DOCUMENTS))).toContain("telling note");
  expect((await listApplicants(recruiter, cycleId, { ...DOCUMENTS, reading: "split" })).total).toBe(1);
});

test("search finds essay text through particles, before indexing and after", async () => {
  const { admin, cycleId } = await createReviewFixture();
  const expected = {
    상차: "T-2",
    스캐너를: "T-2",
    "동선이 협력": "T-2",
    센터: "T-2",
    차: "T-2",
    한가람: "T-2",
    SCANNER: "T-1",
    "t-1": "T-1",
    "60%": "T-1T-2",
    "6%": "",
    _: "",
    "동선 scanner": "",
    상차량: "",
  };
  const search = async () => {
    const codesByQuery = {};
    for (const q in expected)
      codesByQuery[q] = (await listApplicants(admin, cycleId, { ...DOCUMENTS, q })).rows
        .map(({ code }) => code)
        .join("");
    return codesByQuery;
  };
  expect(await search()).toEqual(expected);
  while (await indexBatch());
  expect(await search()).toEqual(expected);
});

test("a re-run under a new talent model preserves ratings, notes and corrections", async () => {
  const {
    admin,
    cycleId,
    ids: [id],
  } = await createReviewFixture();
  const before = await getReading(admin, id, DOCUMENTS);
  const annotationBase = { revisionId: before.revisionId, resultId: before.resultId };
  const card = createScorecard(3, "Solid", {
    integrity: { rating: 5, note: "Here", cites: [{ revision: before.application.revision, sentence: 3 }] },
  });
  await submitScorecard(admin, id, card);
  await addAnnotation(admin, { ...annotationBase, kind: "correction", target: "summary:0", text: "Mine." });
  await addAnnotation(admin, { ...annotationBase, kind: "dismissal", target: "initiative", sentence: 4 });

  const { competencies, areas } = defaultTalentModel;
  const content = {
    ...defaultTalentModel,
    competencies: competencies.slice(0, -1).reverse(),
    areas: areas.slice(0, -1),
    roles: [{ title: ENGLISH.role, competencies: ["initiative", "learning"] }],
  };
  await saveTalent(admin, { cycleId, baseVersion: 1, content });
  await expect(saveTalent(admin, { cycleId, baseVersion: 1, content })).rejects.toMatchObject({
    code: "changedMeanwhile",
  });
  await runJobsInline(admin, cycleId);

  const after = await getReading(admin, id, DOCUMENTS);
  expect(after.findings.evidence.map(({ competency }) => competency)).toEqual(["learning", "initiative"]);
  expect([after.own.card, after.application]).toEqual([card, before.application]);
  expect(after.annotations).toMatchObject([
    { text: "Mine.", author: admin.name },
    { target: "initiative", sentence: 4 },
  ]);
  expect(after.competencies.find((competency) => competency.id === "integrity").rated).toBe(false);
});

test("a trial run analyses 50 applicants, and the full run records the approver", async () => {
  const { admin, cycleId } = await createReviewFixture(
    Array.from({ length: 73 }, (_, index) => ({ ...ENGLISH, id: String(index) })),
  );
  const content = structuredClone(defaultTalentModel);
  content.competencies[0].definition = { en: "Explains plainly.", ko: "쉽게 설명한다." };
  await saveTalent(admin, { cycleId, baseVersion: 1, content });
  await runJobsInline(admin, cycleId, { trial: true });
  expect(await getProgress(admin, cycleId)).toMatchObject({
    runnableCount: 23,
    awaitsApproval: true,
    approvedBy: undefined,
  });
  await runJobsInline(admin, cycleId);
  expect(await getProgress(admin, cycleId)).toMatchObject({ runnableCount: 0, approvedBy: admin.name });
});

test("a core question on a prohibited topic is rejected", async () => {
  const { admin, cycleId } = await createReviewFixture();
  const content = structuredClone(defaultTalentModel);
  content.areas[0].questions[0].probes.ko.push("결혼은 하셨나요?");
  await expect(saveTalent(admin, { cycleId, baseVersion: 1, content })).rejects.toThrow("marriage");
});

test("pagination neither repeats nor skips an applicant, with or without gaps in the positions", async () => {
  const codes = Array.from({ length: 53 }, (_, index) => String(index));
  const { admin, cycleId, ids } = await createReviewFixture(codes.map((id) => ({ ...ENGLISH, id })));
  const listCodes = async () => {
    const pages = await Promise.all([1, 2].map((page) => listApplicants(admin, cycleId, { ...DOCUMENTS, page })));
    return pages.flatMap(({ rows }) => rows.map(({ code }) => code));
  };
  expect(await listCodes()).toEqual(codes);
  await db.applicant.delete({ where: { id: ids[0] } });
  expect(await listCodes()).toEqual(codes.slice(1));
});
