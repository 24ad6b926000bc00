import { expect, test } from "vitest";
import { createEssayView } from "#engines/essay/essay";
import { createMaskedRevision } from "#engines/masking/masker";
import { createBatchCompleter } from "#engines/model/batch-completer";
import { createEmbedder } from "#engines/model/embed";
import { createMemoryJournal } from "#engines/model/journal";
import { analyzeApplicant } from "#engines/pipeline/analyze-applicant";
import { CATEGORIES } from "#engines/policy/categories";
import { screenRequirements } from "#engines/policy/requirements";
import { getOutcome } from "#engines/result/part";
import { defaultTalentModel as talent } from "#engines/talent/talent-model";
import { createTestModel } from "#testing/analyze";
import { CRITERIA, createApplicationWithSentence, POSTING } from "#testing/screening";
import { startScriptedModel } from "#testing/scripted-model";
import { createPostingRevision, draftRubric } from "./draft-rubric.ts";
import { choosePrecedents, stripIdentity } from "./precedents.ts";
import { assignCriterionIds } from "./rubric.ts";

const criteria = assignCriterionIds(CRITERIA.map((text, index) => ({ text, required: index < 2, cites: [] })));
const revision = createMaskedRevision(createApplicationWithSentence("T-1", "Our depot sent out 90 vans each morning."));

async function runScreening(script, { task, settings, cheap } = {}) {
  using scripted = await startScriptedModel(script);
  const journal = createMemoryJournal();
  const model = script && {
    ...createTestModel(scripted.url, settings),
    criteria: cheap && createTestModel(cheap.url).server,
  };
  const screening = { rubricId: "r", criteria, suggests: false, findPrecedents: async () => [], ...task };
  const analysis = await analyzeApplicant(revision, { talent, model, journal, screening });
  return { ...analysis.screening, outcome: getOutcome(analysis), scripted, journal };
}
const scriptStage =
  (targetStage, change) =>
  ({ stage }, reply) =>
    void (stage === targetStage && change(reply));

test("a normal case is not escalated, and has a suggestion only if enabled", async () => {
  const plain = await runScreening(() => {});
  expect(plain).toMatchObject({ outcome: "model", escalations: [], suggestion: null, challenge: { sentences: [] } });
  expect(plain.criteria.map(({ verdict, cites }) => [verdict, cites])).toEqual([
    ["shown", [3]],
    ["shown", [4]],
    ["not-shown", []],
  ]);
  expect(plain.brief.sentences[0].cites).not.toEqual([]);
  expect(plain.scripted.getCalls("suggest")).toEqual([]);
  expect((await runScreening(() => {}, { task: { suggests: true } })).suggestion.step).toBe("advance");
});

test.each([[[]], [[99]], [[1]], [[6]]])(
  "shown, citing %j (nothing, a heading or a pledge), becomes unclear",
  async (cites) => {
    const required = await runScreening(scriptStage("criteria", (reply) => Object.assign(reply.A, { cites })));
    expect(required).toMatchObject({ criteria: [{ verdict: "unclear", cites: [] }, {}, {}], escalations: ["unclear"] });
    const preferred = await runScreening(
      scriptStage("criteria", (reply) => Object.assign(reply.C, { verdict: "shown", cites })),
    );
    expect(preferred).toMatchObject({ criteria: [{}, {}, { verdict: "unclear" }], escalations: [] });
  },
);

test("a contradiction needs two valid sentences that contain its number or date", async () => {
  const createPair = (first, second) => ({ first, second, about: "numbers" });
  const screening = await runScreening(
    scriptStage("contradictions", (reply) =>
      reply.contradictions.push(createPair(12, 2), createPair(2, 7), { ...createPair(2, 9), about: "dates" }),
    ),
  );
  expect(screening).toMatchObject({ contradictions: { pairs: [{ cites: [2, 12] }] }, escalations: ["contradiction"] });
});

test("an objection is kept only if it passes the code checks and the verifier", async () => {
  const scriptObjection = (text) => scriptStage("challenge", (reply) => reply.challenge.push({ cites: [9], text }));
  expect(await runScreening(scriptObjection("The rota was tested for two weeks."))).toMatchObject({
    escalations: ["challenge"],
  });
  const invented = await runScreening(scriptObjection("The rota was tested for 19 weeks."));
  expect(invented).toMatchObject({ escalations: [], outcome: "model", challenge: { sentences: [], attempts: 3 } });
});

test("an exhausted budget or a failed check escalates the case", async () => {
  expect((await runScreening(() => {}, { settings: { tokenBudget: 1 } })).escalations).toEqual(["budget"]);
  const failed = await runScreening(({ stage }) => stage === "contradictions" && { status: 500 });
  expect(failed).toMatchObject({ outcome: "failed", escalations: ["unfinished"] });
  const unbriefed = await runScreening(
    scriptStage("brief", ({ brief }) => Object.assign(brief[0], { text: "They flew 77 planes." })),
  );
  expect(unbriefed).toMatchObject({ brief: { sentences: [] }, challenge: null, escalations: ["unfinished"] });
});

test("with no model there is possible evidence, no verdict and no brief", async () => {
  expect(await runScreening(undefined, { task: { suggests: true } })).toMatchObject({
    criteria: [{ origin: "extract", verdict: "unjudged", cites: [3] }, { cites: [4] }, { cites: [] }],
    brief: { sentences: [] },
    challenge: null,
    suggestion: null,
    escalations: [],
  });
});

test("criteria can use another model, and precedent text is sent but not journalled", async () => {
  using cheap = await startScriptedModel(undefined, { models: ["cheap"] });
  const precedents = [{ id: "p1", criterion: criteria[0].id, verdict: "shown", text: "[2] I sifted the ferry logs." }];
  const screening = await runScreening(() => {}, { cheap, task: { findPrecedents: async () => precedents } });
  expect([screening.criteria[0].model, screening.brief.model]).toEqual(["cheap", "scripted"]);
  expect(cheap.calls.map(({ stage }) => stage)).toEqual(["criteria"]);
  expect(cheap.calls[0].task).toContain("(2) I sifted the ferry logs.");
  expect(JSON.stringify(screening.journal.calls)).toContain("<precedent p1>");
  expect(JSON.stringify([screening.journal.calls, screening.scripted.calls])).not.toContain("ferry");
});

test("precedents are chosen by term overlap, and by embeddings if available", async () => {
  const texts = ["I baked bread.", "I read loading logs for months.", "I audited dock records.", "I kept logs."];
  const candidates = texts.map((text) => ({ id: text, criterion: criteria[0].id, verdict: "shown", text }));
  const chooseIds = async (embed) =>
    (await choosePrecedents(createEssayView(revision, "masked"), criteria, candidates, embed)).map(({ id }) => id);
  expect(await chooseIds()).toEqual([texts[1], texts[3]]);
  using scripted = await startScriptedModel();
  const journal = createMemoryJournal();
  const problems = [];
  const { server } = createTestModel(scripted.url, { model: "embedder" });
  const embed = createEmbedder(server, revision.hash, { journal }, (problem) => problems.push(problem));
  expect(await chooseIds(embed)).toEqual([texts[1], texts[3]]);
  scripted.embed = (text) => (/dock|loading/.test(text) ? [1, 0] : [0, 1]);
  expect(await chooseIds(embed)).toEqual([texts[1], texts[2]]);
  expect(journal.calls.map(({ outcome }) => outcome)).toEqual(["outage", "complete"]);
  expect(problems).toEqual(["not-found"]);
  expect(JSON.stringify(journal.calls)).not.toContain("dock");
});

test("stripIdentity masks names and dates, but not the criterion's terms", () => {
  expect(stripIdentity("From 2019.03 I wrote Python at Larkfield Freight for 4 years.", "Three years of Python")).toBe(
    "From ● I wrote Python at ● for 4 years.",
  );
  expect(stripIdentity("2021년부터 누리물산에서 재고를 관리했습니다.", "재고 관리")).toBe(
    "●년부터 ●에서 재고를 관리했습니다.",
  );
});

async function draftCriteria(text, script) {
  using scripted = await startScriptedModel(script);
  const essay = createEssayView({ ...createPostingRevision("", text), masks: [] }, "masked");
  const completeBatch = await createBatchCompleter(script && createTestModel(scripted.url), essay, {
    journal: createMemoryJournal(),
  });
  const { origin, criteria } = await draftRubric({ essay, talent, completeBatch });
  return [origin, ...criteria.map(({ text, required, cites }) => `${text} ${required} ${cites}`)];
}

test("criteria are drafted with their sentences, and extracted if the model invents one", async () => {
  const lines = [
    "Analysis of loading logs true 4",
    "Training of night shift staff true 5",
    "Under 35 years of age true 6",
    "Forklift licence false 8",
  ];
  expect(await draftCriteria(POSTING)).toEqual(["extract", ...lines]);
  expect(await draftCriteria(POSTING, () => {})).toEqual(["model", ...lines]);
  expect(
    await draftCriteria(
      POSTING,
      scriptStage("rubric", ({ criteria }) => criteria.push({ cites: [4], text: "A doctorate", required: true })),
    ),
  ).toEqual(["extract", ...lines]);
  expect(
    await draftCriteria(
      "[주요 업무]\n- 배차 관리\n[자격 요건]\n- 물류 경력 3년 이상\n엑셀 활용\n[우대 사항]\n- 지게차 자격증\n[복리후생]\n- 중식 제공",
    ),
  ).toEqual(["extract", "물류 경력 3년 이상 true 4", "엑셀 활용 true 5", "지게차 자격증 false 7"]);
});

test.each([
  ["만 35세 이하", "age"],
  ["남성 우대", "sex"],
  ["용모 단정한 분", "appearance"],
  ["Must be unmarried", "marriage"],
  ["Native English speaker", "race"],
  ["여성 고객 대상 마케팅 경력 3년 이상", undefined],
  ["Has led a team of over 20 people", undefined],
  ["Five years of Python", undefined],
  ["연령별 판매 데이터 분석 경험", undefined],
])("the requirement %s has the prohibited topic %s", async (text, topic) => {
  expect((await screenRequirements(await createBatchCompleter(), [text], CATEGORIES))[0].category?.id).toBe(topic);
});
