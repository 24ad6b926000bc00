import { expect } from "@playwright/test";
import { setOpenings } from "#lib/features/cycles/plan-cycle";
import { addAnnotation } from "#lib/features/review/annotate";
import { getReading } from "#lib/features/review/get-reading";
import { createScorecard, DOCUMENTS, submitScorecard } from "#testing/review-fixture";
import { expectAccessible, expectAccessibleAndResponsive } from "./support/accessibility.ts";
import { downloadText } from "./support/actions.ts";
import { getButton, getLink, getRating, getTab } from "./support/locators.ts";
import { assignToAll, createAnalyzedCycle, createCycle, recordDecision, type SeededCycle } from "./support/seed.ts";
import { test as base, openAs } from "./support/shared-server.ts";

const FORMULA_REASON = "=SUM(1) and clear results";

const test = base.extend<{ ratedCycle: SeededCycle }>({
  /** Two evaluators disagree on T-1, and one has corrected its summary. */
  async ratedCycle({ admin, evaluator, otherEvaluator }, use) {
    const cycle = await createAnalyzedCycle(admin);
    const [applicantId] = cycle.applicantIds;
    await assignToAll(admin, cycle, [evaluator, otherEvaluator]);
    const competencies = { collaboration: { rating: null, note: "just 1 rota", cites: [] } };
    await submitScorecard(evaluator, applicantId, createScorecard(4, "", competencies));
    await submitScorecard(otherEvaluator, applicantId, createScorecard(2, "Few details"));
    const { revisionId, resultId } = await getReading(otherEvaluator, applicantId, DOCUMENTS);
    const correction = { kind: "correction", target: "summary:overall", text: "Moved a scanner." };
    await addAnnotation(otherEvaluator, { ...correction, revisionId, resultId });
    await use(cycle);
  },
});

test("a search matches a Korean word without its particle", async ({ page, recruiter }) => {
  await openAs(page, recruiter, (await createCycle()).path);
  await page.getByRole("searchbox").fill("상차를");
  await page.getByRole("searchbox").press("Enter");
  await expect(page.locator("mark")).toHaveText("상차");
});

test("the list filters by disagreement, and shows the corrected summary", async ({ page, recruiter, ratedCycle }) => {
  await openAs(page, recruiter, `${ratedCycle.path}?reading=split`);
  await expect(page.getByRole("row", { name: /T-1/ })).toContainText(/Moved a scanner.*Readers disagree/);
  await getLink(page, "Clear filters").click();
  await expect(page.getByRole("row", { name: /T-2/ })).toBeVisible();
});

test("a recruiter compares two applicants and decides on one", async ({ page, recruiter, ratedCycle }) => {
  await openAs(page, recruiter, ratedCycle.path);
  for (const id of ["T-2", "T-1"]) await page.getByLabel(`Select ${id}`).check();
  await expectAccessibleAndResponsive(page);
  await getLink(page, /Compare/).click();
  await expect(page.getByRole("row", { name: "Overall view" })).toContainText("Few details");
  await expectAccessibleAndResponsive(page);
  await getButton(page, "Record a decision: T-2").click();
  await page.getByRole("dialog", { name: /T-2/ }).getByRole("radio", { name: "Hold" }).check();
  await page.getByLabel("Reason").fill("Wait for a second reader");
  await getButton(page, "Record").click();
  await expect(page.getByRole("row", { name: /^Decision/ }).getByRole("cell")).toContainText(["Undecided", "Hold"]);
  await getLink(page, /T-1/).click();
  await page.waitForURL(new RegExp(ratedCycle.applicantPaths[0]));
});

test("the decision tab shows notes and openings, and records the author", async ({
  page,
  admin,
  recruiter,
  ratedCycle,
}) => {
  await setOpenings(admin, { roleId: ratedCycle.roleId, openings: 1 });
  await openAs(page, recruiter, ratedCycle.applicantPaths[0]);
  await getTab(page, "Decision").click();
  await expect(page.getByText("just 1 rota")).toBeVisible();
  await getButton(page, "Record a decision").click();
  await page.getByRole("radio", { name: "Advance" }).check();
  await expect(page.getByText("1 advanced · 1 opening")).toBeVisible();
  await page.getByLabel("Reason").fill(FORMULA_REASON);
  await expectAccessible(page);
  await getButton(page, "Record").click();
  await expect(page.getByRole("list", { name: "Decision history" })).toContainText("Rae Recruiter");
  await expectAccessibleAndResponsive(page);
});

test("the decisions CSV escapes a reason that looks like a formula", async ({ page, recruiter }) => {
  const cycle = await createCycle();
  await recordDecision(recruiter, cycle, [cycle.applicantIds[0]], "advance", FORMULA_REASON);
  await openAs(page, recruiter, `${cycle.path}/progress`);
  await getButton(page, "Export").click();
  expect(await downloadText(getLink(page, "Decisions CSV"))).toContain(
    "T-1,Nora Quill,,Operations analyst,Documents,Advance,'=SUM(1)",
  );
});

test("the Decision tab shows an amended rating", async ({ page, recruiter }) => {
  const cycle = await createCycle();
  await submitScorecard(recruiter, cycle.applicantIds[0], createScorecard(3));
  await openAs(page, recruiter, cycle.applicantPaths[0]);
  await getTab(page, "Scorecard").click();
  await getButton(page, "Amend").click();
  await getRating(page, "Overall view", "Strong yes").check();
  await expect(page.getByText("Amendment not submitted")).toBeVisible();
  await getButton(page, "Submit amendment").click();
  await expect(getButton(page, "Amend")).toBeVisible();
  await getTab(page, "Decision").click();
  await expect(page.getByRole("tabpanel")).toContainText(/Amended.*Strong yes|Strong yes.*Amended/);
});
