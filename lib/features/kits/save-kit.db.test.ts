import { afterEach, expect, test, vi } from "vitest";
import { decideApplicants } from "#lib/features/decisions/decide";
import { createReviewFixture } from "#testing/review-fixture";
import { startScriptedModel } from "#testing/scripted-model";
import { getKit, getKits } from "./get-kit.ts";
import { saveKit } from "./save-kit.ts";

const { admin, cycleId, ids, evaluators, assignReviewers, select } = await createReviewFixture();
const saveQuestion = (main, baseVersion = 0) =>
  saveKit(admin, {
    applicantId: ids[0],
    baseVersion,
    day: "2030-03-02",
    questions: [{ key: "typed", main, probes: [], cites: [] }],
  });

afterEach(() => vi.unstubAllEnvs());

test("a typed question is saved only if it passes the policy rules and, when configured, the model check", async () => {
  await expect(saveQuestion("Are you married?")).rejects.toThrow("marriage");
  await expect(saveQuestion("여성으로서 영업을 잘할 수 있나요?")).rejects.toMatchObject({ code: "prohibitedQuestion" });
  using model = await startScriptedModel(() => ({ content: '{"A":"children"}' }));
  vi.stubEnv("LLM_BASE_URL", model.url);
  await expect(saveQuestion("Nora, who does the school run?")).rejects.toThrow("children");
  expect(model.calls[0].prompt).not.toContain("Nora");
  model.script = () => ({ status: 401 });
  await expect(saveQuestion("What went wrong?")).rejects.toMatchObject({ code: "modelUnauthorized" });

  model.script = () => {};
  expect(await saveQuestion("What went wrong?")).toBe(1);
  await expect(saveQuestion("What went right?")).rejects.toMatchObject({ code: "changedMeanwhile" });
  expect(await getKits(admin, { cycleId, day: "2030-03-02" })).toMatchObject([
    { personal: [{ main: "What went wrong?" }] },
  ]);
});

test("an evaluator's save preserves the original text of masked spans", async () => {
  const [applicantId, [evaluator]] = [ids[1], evaluators];
  await decideApplicants(admin, {
    selection: select([applicantId]),
    expected: 1,
    choice: "advance",
    reason: "R",
    override: false,
  });
  await assignReviewers([evaluator], select([applicantId], { round: "interviews" }));
  const questions = [{ key: "typed", main: "한가람 님은 무엇을 바꾸셨나요?", probes: [], cites: [] }];
  await saveKit(admin, { applicantId, baseVersion: 0, day: null, questions });

  const { personal } = await getKit(evaluator, applicantId);
  expect(personal[0].main).toContain("●");
  await saveKit(evaluator, { applicantId, baseVersion: 1, day: "2030-03-03", questions: personal });
  expect(await getKit(admin, applicantId)).toMatchObject({ day: "2030-03-03", personal: questions });
});
