import { afterEach, expect, test, vi } from "vitest";
import { eraseApplicant } from "#lib/features/erasure/erase";
import { addAnnotation } from "#lib/features/review/annotate";
import { confirmPairing, setFlagVerdict } from "#lib/features/review/flags";
import { getReading } from "#lib/features/review/get-reading";
import { getProgress } from "#lib/features/runs/get-progress";
import { db } from "#lib/platform/db/client";
import { ENGLISH, KOREAN, readSampleWithRotatedAnswers } from "#testing/applicants";
import { createActor, createReviewFixture, DOCUMENTS } from "#testing/review-fixture";
import { addToCycle, storeCycle } from "./store-cycle.ts";

const admin = await createActor("admin");
const withText = (application, text) => ({ ...application, answers: [{ question: "경험을 적어 주십시오.", text }] });

afterEach(() => vi.unstubAllEnvs());

test("a misaligned applicant is excluded from runs until an admin confirms the pairing", async () => {
  vi.stubEnv("LLM_BASE_URL", "http://127.0.0.1:1/v1");
  const cycleId = await storeCycle({ name: "Held", sample: false }, await readSampleWithRotatedAnswers());
  expect(await getProgress(admin, cycleId)).toMatchObject({ alignmentBlockedCount: 1, runnableCount: 19 });
  await confirmPairing(admin, { cycleId, filter: { ...DOCUMENTS, flag: "held" } });
  expect(await getProgress(admin, cycleId)).toMatchObject({ alignmentBlockedCount: 0, runnableCount: 20 });
});

test("an evaluator sees a shared-passage flag only once it is confirmed, and without the other applicant's id", async () => {
  const {
    evaluators: [evaluator],
    assignReviewers,
    ids: [id],
  } = await createReviewFixture([ENGLISH, { ...ENGLISH, id: "copy" }]);
  await assignReviewers([evaluator]);
  const listSharedFlags = async (actor) =>
    (await getReading(actor, id, DOCUMENTS)).flags.filter(({ kind }) => kind === "shared-passage");
  const [flag] = await listSharedFlags(admin);
  expect([flag.detail, await listSharedFlags(evaluator)]).toEqual(["copy", []]);
  await setFlagVerdict(admin, { id: flag.id, verdict: "confirmed" });
  expect(await listSharedFlags(evaluator)).toMatchObject([
    { detail: undefined, otherId: undefined, judge: admin.name },
  ]);
});

test("a blind cycle masks disclosures for evaluators, including in a recruiter's text", async () => {
  const text = "저는 한빛대학교를 졸업하고 창고에서 재고를 관리했습니다. 아버지는 변호사이십니다.";
  const {
    cycleId,
    evaluators: [evaluator],
    assignReviewers,
    ids: [id],
  } = await createReviewFixture([withText(KOREAN, text)]);
  await assignReviewers([evaluator]);
  const { revisionId, resultId } = await getReading(admin, id, DOCUMENTS);
  await addAnnotation(admin, {
    revisionId,
    resultId,
    kind: "correction",
    target: "summary:0",
    text: `한가람: ${text}`,
  });
  const serializeReading = async () => JSON.stringify(await getReading(evaluator, id, DOCUMENTS));
  expect(await serializeReading()).toContain("창고에서 재고를");
  expect(await serializeReading()).not.toMatch(/한빛|변호사|한가람/);
  await db.round.updateMany({ where: { cycleId }, data: { blind: false } });
  expect(await serializeReading()).toContain("한빛대학교");
});

test("a shared-passage flag is recomputed when the other applicants are replaced, added or erased", async () => {
  const [first, second] = ENGLISH.answers.map(({ text }) => text);
  const [a, b, c] = [
    ["A", first],
    ["B", `${first} ${second}`],
    ["C", second],
  ].map(([id, text]) => withText({ ...ENGLISH, id }, text));
  const cycleId = await storeCycle({ name: "Partners", sample: false }, [a, b]);
  const findFlagOfB = () =>
    db.flag.findFirst({ where: { kind: "shared-passage", applicant: { cycleId, externalId: "B" } } });
  const withA = await findFlagOfB();
  await setFlagVerdict(admin, { id: withA.id, verdict: "dismissed" });

  await addToCycle(cycleId, [c]);
  const withBoth = await findFlagOfB();
  expect(withBoth).toMatchObject({ detail: "C", verdict: null });
  expect(withBoth.sentences.length).toBeGreaterThan(withA.sentences.length);

  const { id } = await db.applicant.findFirst({ where: { cycleId, externalId: "C" } });
  await eraseApplicant(admin, { id, confirmation: "C" });
  expect(await findFlagOfB()).toMatchObject({ detail: "A", sentences: withA.sentences });

  await addToCycle(cycleId, [withText(a, `In short. ${first}`)], "replace");
  expect(await findFlagOfB()).toMatchObject({ detail: "A" });
  await addToCycle(cycleId, [withText(a, "These are my own words.")], "replace");
  expect(await findFlagOfB()).toBeNull();
});
