import { expect } from "@playwright/test";
import { recordConflictOfInterest } from "#lib/features/assignments/record-conflict";
import { updateRound } from "#lib/features/rounds/update-round";
import { createScorecard, DOCUMENTS, submitScorecard } from "#testing/review-fixture";
import { expectAccessibleAndResponsive } from "./support/accessibility.ts";
import { getButton, getLink, getTitle } from "./support/locators.ts";
import { assignToAll, createCycle } from "./support/seed.ts";
import { openAs, signIn, test } from "./support/shared-server.ts";

async function createOverdueCycle(admin, readers) {
  const cycle = await createCycle();
  await updateRound(admin, { cycleId: cycle.id, key: "documents", dueOn: "2020-01-31" });
  await assignToAll(admin, cycle, readers);
  return cycle;
}

test("a recruiter assigns two readers to each applicant", async ({
  page,
  recruiter,
  evaluator: _eun,
  otherEvaluator: _finn,
}) => {
  await openAs(page, recruiter, (await createCycle()).path);
  await getButton(page, "Assign readers").click();
  await getButton(page, "All evaluators").click();
  await expectAccessibleAndResponsive(page);
  await getButton(page, "Assign to 2 people").click();
  await expect(page.getByText("6 assignments made")).toBeVisible();
  await getButton(page, "Done").click();
});

test("an evaluator cannot open the cycle, the people page or an export", async ({ page, admin, evaluator }) => {
  const cycle = await createCycle();
  await assignToAll(admin, cycle, [evaluator]);
  await signIn(page, evaluator);
  for (const path of [cycle.path, "/people"]) {
    await page.goto(path);
    await expect(page.getByText("There is nothing here")).toBeVisible();
  }
  await expectAccessibleAndResponsive(page);
  expect((await page.request.get(`/api${cycle.path}/export?table=ratings&format=csv`)).status()).toBe(403);
});

test("an evaluator's queue shows its due date, and opens the first applicant masked", async ({
  page,
  admin,
  evaluator,
}) => {
  await createOverdueCycle(admin, [evaluator]);
  await openAs(page, evaluator, "/");
  await expect(page.getByText("Was due Jan 31, 2020")).toBeVisible();
  await expectAccessibleAndResponsive(page, [375, 768]);
  await getLink(page, /Start reading/).click();
  await expect(getTitle(page)).toContainText("T-1");
  await expect(page.getByRole("main")).not.toContainText("Nora");
});

test("stepping aside removes the applicant from the evaluator's queue", async ({ page, admin, evaluator }) => {
  const cycle = await createOverdueCycle(admin, [evaluator]);
  await submitScorecard(evaluator, cycle.applicantIds[0], createScorecard(2));
  await openAs(page, evaluator, cycle.applicantPaths[1]);
  await getButton(page, "Rate this applicant").click();
  await getButton(page, /Step aside/).click();
  await page.getByLabel("Reason").fill("A former colleague");
  await getButton(page, "Step aside").click();
  await expect(page.getByText("1 of 2 submitted")).toBeVisible();
});

test("a recruiter sees who is behind, and reassigns their applicants", async ({
  page,
  admin,
  recruiter,
  evaluator,
}) => {
  const { path, applicantIds } = await createOverdueCycle(admin, [evaluator]);
  await submitScorecard(evaluator, applicantIds[0], createScorecard(2));
  await recordConflictOfInterest(evaluator, { applicantId: applicantIds[1], ...DOCUMENTS, reason: "A colleague" });
  await openAs(page, recruiter, `${path}/progress`);
  await expect(page.getByRole("row", { name: /^Eun/ })).toContainText(/Behind.*Stepped aside: 1/);
  await expectAccessibleAndResponsive(page);
  await getButton(page, "Reassign: Eun").click();
  await page.getByLabel("Rae Recruiter").check();
  await getButton(page, "Assign to 1 person").click();
  await getButton(page, "Done").click();
  await expect(page.getByRole("row", { name: /^Rae Recruiter/ })).toBeVisible();
});
