import { expect, test } from "vitest";
import { decideApplicants } from "#lib/features/decisions/decide";
import { createReviewFixture } from "#testing/review-fixture";
import { listApplicants } from "./list-applicants.ts";
import { resolveSelection } from "./resolve-selection.ts";

const applications = Array.from({ length: 52 }, (_, index) => ({
  id: `S${index}`,
  name: "",
  role: "R",
  answers: [{ question: "Q", text: "I packed." }],
}));
const { admin, cycleId, ids, select, assignReviewers, evaluators } = await createReviewFixture(applications);
const undecided = select(undefined, { decision: "undecided" });
const decideHold = (selection, expected) =>
  decideApplicants(admin, { selection, expected, choice: "hold", reason: "R", override: false });

test("assigning and deciding skip the excluded applicants, and the list moves back from an emptied page", async () => {
  const selection = { ...undecided, excludedIds: [ids[1], ids[51]] };
  expect(await resolveSelection(admin, selection)).toEqual({ count: 50, ids: ids.slice(0, 51).toSpliced(1, 1) });
  expect((await assignReviewers([evaluators[0]], selection)).assigned).toBe(50);
  await decideHold(selection, 50);
  expect(await listApplicants(admin, cycleId, { ...undecided.filter, page: 2 })).toMatchObject({
    page: 1,
    rows: [{ id: ids[1] }, { id: ids[51] }],
  });

  // A selected applicant who no longer matches the filter is not on any page, so they are not acted on.
  expect(await resolveSelection(admin, { ...undecided, ids: ids.slice(0, 2) })).toEqual({ count: 1, ids: [ids[1]] });
  expect((await resolveSelection(admin, { ...undecided, ids: [] })).count).toBe(0);
});
