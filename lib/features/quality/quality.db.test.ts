import { expect, test } from "vitest";
import { defaultTalentModel } from "#engines/talent/talent-model";
import { addReadingTime } from "#lib/core/counters/quality-counters";
import { setOptOut } from "#lib/features/opt-out/opt-out";
import { retractAnnotation } from "#lib/features/review/annotate";
import { getReading } from "#lib/features/review/get-reading";
import { saveTalent } from "#lib/features/talent/edit-talent";
import { db } from "#lib/platform/db/client";
import { createTestModel } from "#testing/analyze";
import { ENGLISH, KOREAN } from "#testing/applicants";
import { createQualityFixture, TRUTHS } from "#testing/quality-fixture";
import { createActor, DOCUMENTS, runJobsInline } from "#testing/review-fixture";
import { createDataset, deleteDataset, listDatasets } from "./datasets.ts";
import { exportPreferences } from "./export-preferences.ts";
import { getQuality } from "./get-quality.ts";
import { createLabelSample } from "./label-sample.ts";
import { getLabelQueue, getLabelTask, retractLabelAnswer, saveLabelAnswer } from "./labels.ts";

test("each part is counted once, under the model that generated it, with its annotations", async () => {
  using team = await createQualityFixture();
  const { admin, cycleId, ids, annotateResult } = team;
  const competencies = defaultTalentModel.competencies.map((each, index) =>
    index ? each : { ...each, definition: { ...each.definition, en: "Explains things." } },
  );
  await saveTalent(admin, { cycleId, baseVersion: 1, content: { ...defaultTalentModel, competencies } });
  await runJobsInline(admin, cycleId, undefined, createTestModel(team.server.url));
  await annotateResult({ kind: "helpful", target: "summary:0" });
  await annotateResult({ kind: "unhelpful", target: "summary:1" });
  await annotateResult({ kind: "mark", target: "learning", sentence: 3 });
  await annotateResult({ kind: "correction", target: "summary:0", text: "Taken back." });
  await retractAnnotation(admin, (await db.annotation.findFirst({ where: { text: "Taken back." } })).id);

  const { resultId } = await getReading(admin, ids[0], DOCUMENTS);
  const addTime = (seconds, first) => addReadingTime(admin, { resultId, seconds, first });
  await Promise.all([addTime(30, false), ...Array.from({ length: 9 }, () => addTime(60, true))]);
  expect((await getQuality(admin, cycleId)).setups[0].secondsPerReading).toBeNull();
  await addTime(60, true);

  expect((await getQuality(admin, cycleId)).setups).toMatchObject([
    {
      model: "scripted",
      prompts: expect.stringMatching(/^\w{12}$/),
      secondsPerReading: 63,
      stages: [
        {
          stage: "summary",
          partCount: 3,
          firstPassCount: 1,
          rejectedCount: 2,
          recoveredCount: 2,
          fallbackCount: 0,
          helpful: 1,
          unhelpful: 1,
          corrections: 0,
        },
        { stage: "evidence", partCount: 9, corrections: 1 },
        { stage: "questions", removedCount: 1 },
      ],
    },
  ]);
});

test("the label queue has rejected and annotated outputs, masked, access-filtered and without verdicts", async () => {
  using team = await createQualityFixture([
    { ...ENGLISH, company: "A" },
    { ...KOREAN, company: "B" },
  ]);
  const { admin, recruiter, cycleId, ids, annotateResult, answerAllLabels } = team;
  await annotateResult({ kind: "unhelpful", target: "evidence:integrity" });
  await createLabelSample(recruiter, cycleId);
  const tasks = await answerAllLabels(recruiter, ({ kind }) => TRUTHS[kind]);
  const serializedTasks = JSON.stringify(tasks);
  expect(serializedTasks).toContain("bickered");
  expect(tasks.map(({ subject }) => subject.competency)).toContain("integrity");
  expect(serializedTasks).not.toMatch(/Nora|example\.com|물류|"verdict"|"source"|"flagged"|zeppelins|married/);

  const { judges } = await getQuality(admin, cycleId);
  expect(judges.map(({ stage, model, all }) => [stage, model, all])).toEqual([
    [
      "verify",
      "scripted",
      { labelCount: tasks.filter(({ subject }) => subject.kind === "claim").length, metrics: null },
    ],
    [
      "coverage",
      "scripted",
      { labelCount: tasks.filter(({ subject }) => subject.kind === "coverage").length, metrics: null },
    ],
  ]);

  const { lastId } = await getLabelQueue(recruiter, cycleId);
  await expect(retractLabelAnswer(admin, lastId)).rejects.toMatchObject({ code: "notFound" });
  await expect(saveLabelAnswer(admin, { id: lastId, truth: null })).rejects.toMatchObject({ code: "notFound" });
  await retractLabelAnswer(recruiter, lastId);
  expect(await getLabelQueue(recruiter, cycleId)).toMatchObject({ pendingCount: 1, answeredCount: tasks.length - 1 });
  await setOptOut(admin, { cycleId, codes: ["T-1"], optedOut: true });
  expect(await getLabelTask(recruiter, cycleId)).toBeUndefined();
  await expect(createLabelSample(recruiter, cycleId)).rejects.toMatchObject({ code: "nothingToLabel" });
  expect(await db.label.count({ where: { applicantId: ids[1] } })).toBe(0);
});

test("a keyword label must come from the answer", async () => {
  using team = await createQualityFixture();
  await createLabelSample(team.admin, team.cycleId);
  const { id, subject } = await db.label.findFirst({
    where: { cycleId: team.cycleId, part: { startsWith: "keywords" } },
  });
  await expect(saveLabelAnswer(team.admin, { id, truth: ["airship"] })).rejects.toMatchObject({ code: "notAKeyword" });
  await saveLabelAnswer(team.admin, { id, truth: [["DEPOT", "ROTA"][subject.answer]] });
  expect((await db.label.findUnique({ where: { id } })).truth).toEqual([["depot", "rota"][subject.answer]]);
});

test("corrections and ratings become masked pairs that differ in exactly one part", async () => {
  using team = await createQualityFixture();
  const { admin, cycleId, annotateResult, exportPairs } = team;
  await annotateResult({
    kind: "correction",
    target: "summary:overall",
    text: "The applicant Nora Quill moved a scanner to the dock. They drafted a shared rota.",
  });
  await annotateResult({ kind: "mark", target: "integrity", sentence: 3 });
  await annotateResult({ kind: "helpful", target: "summary:0" });
  // These ratings have no counterpart, so they produce no pair.
  await annotateResult({ kind: "helpful", target: "evidence:learning" });
  await annotateResult({ kind: "unhelpful", target: "summary:1" });

  const lines = await exportPairs();
  expect(JSON.stringify(lines)).not.toMatch(/Nora|Quill|example\.com/);
  const changes = lines.map(({ source, chosen, rejected }) => {
    const [chosenReply, rejectedReply] = [chosen, rejected].map(([{ content }]) => JSON.parse(content));
    const [key, ...others] = Object.keys(rejectedReply).filter(
      (each) => JSON.stringify(rejectedReply[each]) !== JSON.stringify(chosenReply[each]),
    );
    expect(others).toEqual([]);
    return [source, key, chosenReply[key], rejectedReply[key]];
  });
  const containingText = (words) => expect.toSatisfy((value) => JSON.stringify(value).includes(words));
  expect(changes).toEqual([
    [
      "correction",
      "overall",
      {
        sentences: [
          { cites: [4], opening: "The applicant", rest: "●●●●●●●●●● moved a scanner to the dock." },
          { cites: [8], opening: "They", rest: "drafted a shared rota." },
        ],
      },
      containingText("40 vans"),
    ],
    ["correction", "integrity", [3], []],
    ["rating", "answer1", containingText("40 vans"), containingText("zeppelins")],
  ]);
  expect(team.server.calls.map(({ body }) => body.messages)).toEqual(
    expect.arrayContaining(lines.map(({ prompt }) => prompt)),
  );
  expect(await db.auditEvent.count({ where: { cycleId, action: "exported", subject: "preferences" } })).toBe(1);

  await setOptOut(admin, { cycleId, codes: ["T-1"], optedOut: true });
  expect(await exportPairs()).toEqual([]);
});

test("only admins can access metrics, datasets and pairs, and evaluators cannot label", async () => {
  using team = await createQualityFixture();
  const { admin, recruiter, cycleId, evaluators } = team;
  await createDataset(admin, { cycleId, name: "Guarded", size: 1 });
  const [{ id }] = await listDatasets(admin, cycleId);
  const { resultId } = await getReading(admin, team.ids[0], DOCUMENTS);
  const forbiddenCalls = [
    ...[getQuality, listDatasets, exportPreferences].map((operation) => operation(recruiter, cycleId)),
    createDataset(recruiter, { cycleId, name: "Mine", size: 1 }),
    deleteDataset(recruiter, id),
    ...[createLabelSample, getLabelQueue, getLabelTask].map((operation) => operation(evaluators[0], cycleId)),
    addReadingTime(evaluators[0], { resultId, seconds: 9, first: true }),
    createActor("recruiter", ["C"]).then((outsider) => createLabelSample(outsider, cycleId)),
  ];
  for (const { reason } of await Promise.allSettled(forbiddenCalls))
    expect(reason?.code).toMatch(/^(?:forbidden|notFound)$/);
  await deleteDataset(admin, id);
  expect(await listDatasets(admin, cycleId)).toEqual([]);
});
