import { expect, test, vi } from "vitest";
import { isExtractedWithoutModel, listParts } from "#engines/result/part";
import { defaultTalentModel } from "#engines/talent/talent-model";
import { replayResult } from "#lib/features/appeals/replay-result";
import { getResult } from "#lib/features/exports/read-results";
import { addToCycle } from "#lib/features/imports/store-cycle";
import { getKit } from "#lib/features/kits/get-kit";
import { getReading } from "#lib/features/review/get-reading";
import { getProgress } from "#lib/features/runs/get-progress";
import { saveTalent } from "#lib/features/talent/edit-talent";
import { db } from "#lib/platform/db/client";
import { ENGLISH, KOREAN } from "#testing/applicants";
import { DOCUMENTS } from "#testing/review-fixture";
import { createRunFixture, redefineFirstCompetency } from "#testing/run-fixture";
import { createScreenedFixture, startScreeningModel } from "#testing/screening-fixture";

const readResult = ({ admin, ids }) => getResult(admin, ids[0]);
const readProgress = ({ admin, cycleId }) => getProgress(admin, cycleId);
const listRequestedKeys = ({ server }, stage) =>
  server.getCalls(stage).flatMap(({ items }) => items.map(({ key }) => key));
const failStages =
  (...stages) =>
  ({ stage }) =>
    stages.includes(stage) && { status: 500 };

async function expectReplayable({ ids }) {
  for (const { id } of await db.result.findMany({ where: { applicantId: ids[0] } }))
    expect((await replayResult(id)).differences).toEqual([]);
}

test("a competency that is redefined in English is requested again for a Korean essay", async () => {
  using fixture = await createRunFixture([KOREAN]);
  await fixture.runJobs();
  await fixture.editTalent(redefineFirstCompetency);
  const listPreviousDefinitions = async () =>
    (await getReading(fixture.admin, fixture.ids[0], DOCUMENTS)).competencies.flatMap(
      ({ analyzedDefinition }) => analyzedDefinition ?? [],
    );
  expect(await listPreviousDefinitions()).toEqual([defaultTalentModel.competencies[0].definition]);
  await fixture.runJobs();
  expect(await listPreviousDefinitions()).toEqual([]);
  expect(fixture.server.getCalls("evidence").flatMap(({ items }) => items)).toMatchObject([
    { key: "communication", line: expect.stringContaining("Follows safety procedures.") },
  ]);
});

test("questions are written only for the role's competencies", async () => {
  using fixture = await createRunFixture();
  const competencies = ["communication", "learning"];
  await fixture.editTalent(({ roles }) => roles.push({ title: ENGLISH.role, competencies }));
  await fixture.runJobs();
  expect(listRequestedKeys(fixture, "questions")).toEqual(competencies);
  expect((await readResult(fixture)).questions.map(({ area }) => area)).toEqual(competencies);

  await fixture.editTalent(({ roles }) => roles[0].competencies.splice(0, 1, "integrity"));
  expect((await getKit(fixture.admin, fixture.ids[0])).suggestions.map(({ key }) => key)).toEqual([
    "questions:learning",
  ]);
  await fixture.runJobs();
  expect(listRequestedKeys(fixture, "questions")).toEqual(["integrity"]);
  expect((await readResult(fixture)).questions.map(({ area }) => area)).toEqual(["learning", "integrity"]);
  await expectReplayable(fixture);
});

test("each update of a partly extracted applicant requests new drafts of the extracted parts only", async () => {
  using fixture = await createRunFixture();
  fixture.server.script = ({ stage, items }, reply) => {
    if (stage === "evidence" && reply.learning) reply.learning = [99];
    const overall = stage === "summary" && items.find(({ schema }) => !schema.properties.keywords);
    if (overall) reply[overall.key].sentences[0].rest = "describes 987 depots there.";
  };
  await fixture.runJobs();
  await fixture.runJobs();
  expect(listRequestedKeys(fixture, "evidence")).toEqual(["learning", "learning", "learning"]);
  expect((await readProgress(fixture)).applicants).toMatchObject({ mixed: 1 });

  fixture.server.script = () => {};
  await fixture.runJobs();
  expect(listRequestedKeys(fixture, "summary")).toHaveLength(1);
  expect(await readProgress(fixture)).toMatchObject({ applicants: { model: 1 }, runnableCount: 0 });
  await expectReplayable(fixture);
});

test.each([
  ["blank", [{ question: "Why us?", text: "" }]],
  ["private", [...ENGLISH.answers, { question: "Anything else?", text: "I am married and have two children." }]],
])("no update is offered for a %s answer, which no model can write about", async (_kind, answers) => {
  using fixture = await createRunFixture([{ ...ENGLISH, answers }]);
  await fixture.runJobs();
  expect(listParts(await readResult(fixture)).map(({ origin }) => origin)).toContain("extract");
  expect((await readProgress(fixture)).runnableCount).toBe(0);
});

test("a failed re-run keeps the earlier parts, marks them, and is retried", async () => {
  using fixture = await createRunFixture();
  await fixture.runJobs();
  const before = await readResult(fixture);
  await fixture.editTalent(redefineFirstCompetency);
  fixture.server.script = failStages("evidence", "screen");
  for (const options of [{}, { failedOnly: true }]) {
    await fixture.runJobs(options);
    const { evidence, questions } = await readResult(fixture);
    expect(evidence).toEqual(before.evidence.with(0, { ...before.evidence[0], rerunFailed: true }));
    expect(questions).toEqual(before.questions.with(0, { ...before.questions[0], rerunFailed: true }));
    expect((await readProgress(fixture)).applicants).toMatchObject({ failed: 1, model: 0 });
  }
  const counters = await db.qualityCounter.findMany({ where: { cycleId: fixture.cycleId, stage: "evidence" } });
  expect(counters).toMatchObject([{ partCount: 9, failedCount: 1 }]);

  fixture.server.script = () => {};
  await fixture.runJobs({ failedOnly: true });
  expect(listRequestedKeys(fixture, "evidence")).toEqual(["communication"]);
  expect(listParts(await readResult(fixture)).filter(({ rerunFailed }) => rerunFailed)).toEqual([]);
  expect((await readProgress(fixture)).applicants).toMatchObject({ failed: 0, model: 1 });
  await expectReplayable(fixture);
});

test("a failed model run keeps the extracts of a run without a model", async () => {
  using fixture = await createRunFixture();
  vi.stubEnv("LLM_BASE_URL", "");
  await fixture.runJobs();
  const { summary } = await readResult(fixture);
  vi.stubEnv("LLM_BASE_URL", fixture.server.url);
  fixture.server.script = failStages("summary");
  await fixture.runJobs();
  expect((await readResult(fixture)).summary.overall).toEqual({ ...summary.overall, rerunFailed: true });
});

test("no part of a replaced essay is kept", async () => {
  using fixture = await createRunFixture();
  await fixture.runJobs();
  const replacement = {
    ...ENGLISH,
    answers: ENGLISH.answers.map((answer) => ({ ...answer, text: `${answer.text} I checked it twice.` })),
  };
  await addToCycle(fixture.cycleId, [replacement], "replace");
  fixture.server.script = failStages("evidence");
  await fixture.runJobs();
  expect((await readResult(fixture)).evidence[0]).toMatchObject({ status: "failed", quotes: [] });
});

test("a failed re-run keeps the earlier screening findings as a whole", async () => {
  using server = await startScreeningModel();
  using _environment = { [Symbol.dispose]: vi.unstubAllEnvs };
  const team = await createScreenedFixture(server);
  const readScreening = async () =>
    (await db.result.findFirst({ where: { applicantId: team.ids[0] }, orderBy: { version: "desc" } })).analysis
      .screening;
  const before = await readScreening();
  await db.applicant.updateMany({ where: { cycleId: team.cycleId }, data: { awaitsScreening: true } });
  vi.stubEnv("LLM_MODEL", "newer");
  server.script = failStages("contradictions");
  await team.run();
  expect(await readScreening()).toEqual({ ...before, contradictions: { ...before.contradictions, rerunFailed: true } });
});

test("a run without a model retains the model's reading and verdicts, until a model updates them", async () => {
  using server = await startScreeningModel();
  using _environment = { [Symbol.dispose]: vi.unstubAllEnvs };
  const team = await createScreenedFixture(server);
  const { admin, cycleId, ids } = team;
  const readAnalysis = async () =>
    (await db.result.findFirst({ where: { applicantId: ids[1] }, orderBy: { version: "desc" } })).analysis;
  const { screening: modelScreening, ...modelReading } = await readAnalysis();
  const content = structuredClone(defaultTalentModel);
  redefineFirstCompetency(content);
  await saveTalent(admin, { cycleId, baseVersion: 1, content });
  vi.stubEnv("LLM_BASE_URL", "");
  await team.approve((criteria) => [...criteria.slice(1), { text: "Drives a van", required: false, cites: [] }]);
  await team.run({});

  const { screening, ...reading } = await readAnalysis();
  expect(reading).toEqual(modelReading);
  expect(screening).toMatchObject({
    criteria: [...modelScreening.criteria.slice(1), { verdict: "unjudged" }],
    contradictions: modelScreening.contradictions,
    escalations: expect.arrayContaining(["contradiction"]),
  });
  expect([screening.criteria, screening.criteria.slice(-1)].map(isExtractedWithoutModel)).toEqual([false, true]);
  expect((await getReading(admin, ids[1], DOCUMENTS)).competencies[0].analyzedDefinition).toBeDefined();
  expect(await readProgress(team)).toMatchObject({ outdatedCount: 2, unscreenedCount: 0, runnableCount: 0 });

  vi.stubEnv("LLM_BASE_URL", server.url);
  server.calls.length = 0;
  await team.run({});
  expect(listRequestedKeys({ server }, "evidence")).toEqual(["communication", "communication"]);
  await expectReplayable(team);
});
