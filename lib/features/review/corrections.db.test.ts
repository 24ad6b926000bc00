import { expect, test } from "vitest";
import { getResult, listResults } from "#lib/features/exports/read-results";
import { getQuality } from "#lib/features/quality/get-quality";
import { createClientWithScopes } from "#testing/api-client";
import { createReviewFixture, DOCUMENTS } from "#testing/review-fixture";
import { addAnnotation, retractAnnotation } from "./annotate.ts";
import { getReading } from "./get-reading.ts";
import { listApplicants } from "./list-applicants.ts";

async function createCorrectedFixture(...texts) {
  const fixture = await createReviewFixture();
  const { revisionId, resultId } = await getReading(fixture.admin, fixture.ids[0], DOCUMENTS);
  const annotate = (fields) => addAnnotation(fixture.admin, { revisionId, resultId, ...fields });
  for (const text of texts) await annotate({ kind: "correction", target: "summary:overall", text });
  return { ...fixture, annotate };
}

test("Undo steps back one correction, and repeated corrections count once", async () => {
  const { admin, cycleId, ids } = await createCorrectedFixture("First.", "Second.", "Third.");
  for (const expected of ["Third.", "Second.", "First."]) {
    expect((await listApplicants(admin, cycleId, DOCUMENTS)).rows[0]).toMatchObject({ summary: expected });
    expect((await getResult(admin, ids[0])).corrections).toMatchObject([{ text: expected }]);
    expect((await getQuality(admin, cycleId)).setups[0].stages[0]).toMatchObject({ corrections: 1 });
    await retractAnnotation(admin, (await getReading(admin, ids[0], DOCUMENTS)).annotations.at(-1).id);
  }
  expect((await listApplicants(admin, cycleId, DOCUMENTS)).rows[0].corrected).toBe(false);
});

test("results list the corrections in effect, masked where the result is", async () => {
  const { admin, cycleId, ids, annotate } = await createCorrectedFixture("Nora Quill moved a scanner.");
  await annotate({ kind: "mark", target: "initiative", sentence: 4 });
  await annotate({ kind: "dismissal", target: "initiative", sentence: 4 });
  await annotate({ kind: "helpful", target: "summary:0" });
  const { results } = await listResults(admin, cycleId, { limit: 10 });
  expect(results.map(({ corrections }) => corrections)).toMatchObject([
    [
      { kind: "correction", part: "summary:overall", text: "Nora Quill moved a scanner.", correctedBy: admin.name },
      { kind: "dismissal", part: "evidence:initiative", sentence: 4, text: null },
    ],
    [],
  ]);
  const callApi = await createClientWithScopes(admin, "read");
  const { corrections } = await callApi(`/applicants/${ids[0]}/result`);
  expect(corrections[0].text).toMatch(/^●+ ?●+ moved a scanner\.$/);
  expect((await callApi(`/cycles/${cycleId}/results`)).results[0].corrections).toEqual(corrections);
});
