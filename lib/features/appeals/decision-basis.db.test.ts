import { expect, test } from "vitest";
import { UserError } from "#lib/platform/errors/user-error";
import { createTestModel } from "#testing/analyze";
import { ENGLISH } from "#testing/applicants";
import { createRecordOperations } from "#testing/record-operations";
import { createReviewFixture } from "#testing/review-fixture";
import { addAssessmentRound } from "#testing/rounds-fixture";
import { startScriptedModel } from "#testing/scripted-model";
import { createSeededRandom } from "#testing/seeded-random";
import { getAppeal } from "./get-appeal.ts";

const SEEDS = [1, 2, 3];
/** Gives the first decisions a rating, a correction, a verdict and a score for later operations to change. */
const INITIAL_OPERATIONS = [
  "submitOrAmend",
  "correctSummary",
  "setVerdict",
  "advance",
  "importScore",
  "decideAssessment",
];

/** Returns each decision with the texts that it refers to. They carry the applicant's current id, which is removed. */
const resolveDecisions = ({ decisions, revisions, readings }) =>
  decisions.map((decision) => {
    const { application } = revisions.find(({ version }) => version === decision.basis.revisionVersion);
    const { result, names } = readings.find(({ version }) => version === decision.basis.readingVersion) ?? {};
    return { ...decision, application: { ...application, id: null }, result: { ...result, id: null }, names };
  });

test("no sequence of later operations changes what stood at a decision", { timeout: 180_000 }, async () => {
  using server = await startScriptedModel();
  const [allNames, appliedNames] = [new Set(), new Set()];
  for (const seed of SEEDS) {
    const random = createSeededRandom(seed);
    const company = `Company ${seed}`;
    const fixture = await createReviewFixture([
      { ...ENGLISH, id: "AUTO-1", hasGeneratedId: true, company },
      { ...ENGLISH, id: "T-9", name: "Omar Vane", company },
    ]);
    await addAssessmentRound(fixture);
    await fixture.assignReviewers(fixture.evaluators);
    const operations = createRecordOperations(fixture, createTestModel(server.url), random);
    const shuffledNames = Object.keys(operations)
      .map((name) => ({ name, order: random() }))
      .sort((a, b) => a.order - b.order)
      .map(({ name }) => name);

    let expected = [];
    for (const name of [...INITIAL_OPERATIONS, ...shuffledNames]) {
      const outcome = await operations[name]().catch((error) =>
        error instanceof UserError ? false : Promise.reject(error),
      );
      allNames.add(name);
      if (outcome !== false) appliedNames.add(name);
      const actual = resolveDecisions(await getAppeal(fixture.admin, fixture.ids[0], "en"));
      expect(actual.slice(0, expected.length), `seed ${seed}, after ${name}`).toEqual(expected);
      expected = actual;
    }
    expect(expected.slice(0, 2).map(({ basis }) => basis)).toMatchObject([
      { company, ratings: { length: 1 }, corrections: { length: 1 } },
      { score: expect.any(Number) },
    ]);
  }
  expect(appliedNames).toEqual(allNames);
});
