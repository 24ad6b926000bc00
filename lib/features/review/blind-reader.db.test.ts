import { expect, test } from "vitest";
import { applicantQuerySchema, findApplicants } from "#lib/entrypoints/mcp/find-applicants";
import { getCalls } from "#lib/features/appeals/get-calls";
import { getQueues } from "#lib/features/assignments/get-queues";
import { decideApplicants } from "#lib/features/decisions/decide";
import { listDecisions } from "#lib/features/exports/list-decisions";
import { listResults } from "#lib/features/exports/read-results";
import { getKit, getKits } from "#lib/features/kits/get-kit";
import { saveKit } from "#lib/features/kits/save-kit";
import { exportPreferences } from "#lib/features/quality/export-preferences";
import { refreshPrecedentMasks } from "#lib/features/screening/refresh-precedent-masks";
import { db } from "#lib/platform/db/client";
import { createTestModel } from "#testing/analyze";
import { createReviewFixture, createScorecard, DOCUMENTS, submitScorecard } from "#testing/review-fixture";
import { startScriptedModel } from "#testing/scripted-model";
import { addAnnotation } from "./annotate.ts";
import { getReading } from "./get-reading.ts";
import { previewMaskedText } from "./preview-masked.ts";

const SECRETS = /Nora|Quill|Oakhollow|Northmoor|Larkspur|example\.com/i;
const APPLICANT = {
  id: "nora.quill@example.com",
  name: "Nora Quill",
  company: "A",
  role: "Planner",
  knownValues: [{ kind: "school", value: "University of Northmoor" }],
  answers: [
    {
      question: "Describe a problem that you solved.",
      text: "I analysed the loading logs of Northmoor and traced the delay to one scanner. My father runs Oakhollow Bakery, where I planned the weekly routes. I trained the night shift at 48 Larkspur Lane with Dr. Voss. Late departures fell by 60% within a month.",
    },
  ],
};

async function createBlindFixture(applicant = APPLICANT, model = undefined) {
  const team = await createReviewFixture([applicant], model);
  const [[applicantId], [evaluator]] = [team.ids, team.evaluators];
  await team.assignReviewers([evaluator]);
  const read = (actor) => getReading(actor, applicantId, DOCUMENTS);
  const { revisionId, resultId } = await read(evaluator);
  const correct = (actor, text) =>
    addAnnotation(actor, { kind: "correction", target: "summary:0", revisionId, resultId, text });
  async function advance() {
    const reason = "Nora knows Oakhollow well";
    await decideApplicants(team.admin, {
      selection: team.select(),
      expected: 1,
      choice: "advance",
      reason,
      override: false,
    });
    await team.assignReviewers([evaluator], team.select(undefined, { round: "interviews" }));
  }
  return { ...team, applicantId, evaluator, read, correct, advance };
}

test("an e-mail address used as an id is hidden from evaluators and masked API keys", async () => {
  const { admin, evaluator, cycleId, read, advance } = await createBlindFixture();
  await advance();
  const key = { ...admin, key: { id: crypto.randomUUID(), via: "api", permissions: ["browse", "export"] } };
  const find = (id) => findApplicants(key, applicantQuerySchema.parse({ cycleId, id }));
  const replies = [
    await read(evaluator),
    await getQueues(evaluator),
    await listResults(key, cycleId, { limit: 10 }),
    await listDecisions(key, cycleId, { limit: 10 }),
    await find("#1"),
  ];
  for (const reply of replies) {
    expect(JSON.stringify(reply)).toContain('"#1"');
    expect(JSON.stringify(reply)).not.toMatch(SECRETS);
  }
  expect((await find(APPLICANT.id)).applicants).toEqual([]);
  expect(await read(admin)).toMatchObject({ application: { id: APPLICANT.id }, blindId: "#1" });
});

test("a recruiter's correction is masked exactly as in its preview", async () => {
  const { recruiter, evaluator, applicantId, read, correct } = await createBlindFixture();
  const text = "Nora planned routes for Oakhollow.";
  await correct(recruiter, text);
  const preview = await previewMaskedText(recruiter, { applicantId, text });
  expect(preview).toBe("●●●● planned routes for ●●●●●●●●●.");
  expect((await read(evaluator)).annotations).toMatchObject([{ text: preview }]);
  await expect(previewMaskedText(evaluator, { applicantId, text })).rejects.toMatchObject({ code: "forbidden" });
});

test("an evaluator's edit of a correction preserves the original text of masked spans", async () => {
  const { recruiter, evaluator, read, correct } = await createBlindFixture();
  await correct(recruiter, "Nora planned routes.");
  await correct(evaluator, "●●●● planned the weekly routes.");
  expect((await read(recruiter)).annotations.at(-1).text).toBe("Nora planned the weekly routes.");
});

test("an evaluator's own text comes back as typed, so it confirms no guessed name", async () => {
  const { recruiter, evaluator, evaluators, applicantId, read, correct, advance, assignReviewers } =
    await createBlindFixture();
  const guesses = "Is it Anna, Nora or Dina?";
  await assignReviewers([evaluator, evaluators[1]]);
  await correct(recruiter, "Quill planned routes.");
  await correct(evaluator, `●●●●● planned routes. ${guesses}`);
  await correct(evaluator, `●●●●● planned weekly routes. ${guesses}`);
  expect((await read(evaluator)).annotations.at(-1).text).toBe(`●●●●● planned weekly routes. ${guesses}`);
  expect((await read(recruiter)).annotations.at(-1).text).toBe(`Quill planned weekly routes. ${guesses}`);
  expect(JSON.stringify(await read(evaluators[1]))).not.toMatch(SECRETS);

  const scorecard = createScorecard(3);
  await submitScorecard(evaluator, applicantId, { ...scorecard, overall: { ...scorecard.overall, note: guesses } });
  expect(JSON.stringify((await read(evaluator)).others)).toContain(guesses);

  await advance();
  const questions = [{ key: "typed", main: guesses, probes: [], cites: [] }];
  await saveKit(evaluator, { applicantId, baseVersion: 0, day: null, questions });
  await saveKit(recruiter, { applicantId, baseVersion: 1, day: null, questions });
  expect((await getKit(evaluator, applicantId)).personal).toEqual(questions);
  expect(await getKits(evaluator, { ids: [applicantId] })).toMatchObject([{ personal: questions }]);
  expect(JSON.stringify(await getKits(recruiter, { ids: [applicantId] }))).not.toMatch(SECRETS);
});

test("kits are printed masked unless a recruiter requests names, which an evaluator cannot do", async () => {
  const { recruiter, evaluator, ids, advance } = await createBlindFixture();
  await advance();
  expect(JSON.stringify(await getKits(recruiter, { ids }))).not.toMatch(SECRETS);
  expect(JSON.stringify(await getKits(evaluator, { ids }, { withNames: true }))).not.toMatch(SECRETS);
  expect(await getKits(recruiter, { ids }, { withNames: true })).toMatchObject([{ applicant: { name: "Nora Quill" } }]);
});

test("an interviewer's edit of a kit preserves the original text of masked spans", async () => {
  const { recruiter, evaluator, applicantId, advance } = await createBlindFixture();
  await advance();
  const save = (actor, baseVersion, main) =>
    saveKit(actor, { applicantId, baseVersion, day: null, questions: [{ key: "typed", main, probes: [], cites: [] }] });
  await save(recruiter, 0, "Nora, what changed?");
  await expect(save(evaluator, 1, "●●, what changed?")).rejects.toMatchObject({ code: "maskEdited" });
  await save(evaluator, 1, "●●●●, what changed, and why?");
  expect((await getKit(recruiter, applicantId)).personal).toMatchObject([{ main: "Nora, what changed, and why?" }]);
});

test("new masks also apply to existing findings, without changing ratings or replay", async () => {
  using scripted = await startScriptedModel();
  const { admin, evaluator, applicantId, cycleId, read, correct } = await createBlindFixture(
    { ...APPLICANT, knownValues: [] },
    createTestModel(scripted.url),
  );
  await submitScorecard(evaluator, applicantId, createScorecard(3));
  const before = await read(evaluator);
  expect(JSON.stringify(before.findings.summary)).toContain("Northmoor");

  await db.applicant.update({ where: { id: applicantId }, data: { knownValues: APPLICANT.knownValues } });
  const after = await read(evaluator);
  expect(JSON.stringify(after)).not.toMatch(SECRETS);
  expect([after.resultId, after.application.sentences, after.own]).toEqual([
    before.resultId,
    before.application.sentences,
    before.own,
  ]);
  expect(await getCalls(admin, applicantId, "en")).toMatchObject({ identical: true });

  await correct(admin, "Nora traced a delay for Dr. Voss.");
  const exported = Buffer.concat(await Array.fromAsync(await exportPreferences(admin, cycleId))).toString();
  expect(exported).toContain("traced a delay");
  expect(exported).not.toMatch(SECRETS);
  expect(exported).not.toContain("Voss");
});

test("a precedent from an older masker version is masked again before use", async () => {
  const { applicantId } = await createBlindFixture();
  const { companyId } = await db.role.findFirst({ where: { applicants: { some: { id: applicantId } } } });
  await db.screeningCase.create({ data: { applicantId } });
  const text = "Nora drove from 48 Larkspur Lane with Dr. Voss daily.";
  const stored = await db.precedent.create({
    data: { applicantId, companyId, criterion: "c", verdict: "shown", text },
  });
  const expected = { text: "● drove from ● with Dr. ● daily." };
  expect(await refreshPrecedentMasks(stored)).toMatchObject(expected);
  expect(await db.precedent.findUnique({ where: { id: stored.id } })).toMatchObject(expected);
});
