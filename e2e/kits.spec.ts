import { expect } from "@playwright/test";
import { saveKit } from "#lib/features/kits/save-kit";
import { ENGLISH } from "#testing/applicants";
import { expectAccessibleAndResponsive } from "./support/accessibility.ts";
import { getButton, getLink, getTab } from "./support/locators.ts";
import { createAnalyzedCycle, recordDecision, type SeededCycle } from "./support/seed.ts";
import { test as base, openAs } from "./support/shared-server.ts";

const test = base.extend<{ cycle: SeededCycle }>({
  async cycle({ admin }, use) {
    const cycle = await createAnalyzedCycle(admin, [ENGLISH]);
    await recordDecision(admin, cycle, cycle.applicantIds, "advance");
    await use(cycle);
  },
});

/** Adds the first suggested question, and then a typed one. */
async function addQuestions(page, typedQuestion) {
  await getButton(page, "Add").first().click();
  await getButton(page, "Write a question").click();
  await page.getByRole("textbox", { name: "Question 2" }).fill(typedQuestion);
}

test("the kit editor suggests open questions first, and rejects a prohibited one", async ({
  page,
  recruiter,
  cycle,
}) => {
  await openAs(page, recruiter, cycle.applicantPaths[0]);
  await getTab(page, "Decision").click();
  await getLink(page, /Interview kit/).click();
  await expect(page.getByText(/Open: ask|Answered in/).first()).toContainText("Open");
  await addQuestions(page, "Do you plan to have children?");
  await getButton(page, "Save").click();
  await expect(page.getByText("touches a prohibited topic: pregnancy or children")).toBeVisible();
  await expectAccessibleAndResponsive(page);
});

test("a day's kits print on A4, with the questions in the chosen order", async ({ page, recruiter, cycle }) => {
  await openAs(page, recruiter, `${cycle.applicantPaths[0]}/kit`);
  await addQuestions(page, "Who objected to the rota?");
  await getButton(page, "Move up").last().click();
  await page.getByLabel("Interview day").fill("2030-03-02");
  await getButton(page, "Preview and print").click();
  await page.waitForURL(/kits/);

  await page.goto(`${cycle.path}?round=interviews`);
  await getLink(page, /Mar 2, 2030: 1 kit/).click();
  await expect(page.getByRole("article")).toContainText(
    /Core questions.*8\.Who objected to the rota\?.*9\.What happened.*\[\d+\]/,
  );
  await expectAccessibleAndResponsive(page);
  const pdf = (await page.pdf({ preferCSSPageSize: true })).toString("latin1");
  expect(pdf).toMatch(/MediaBox \[0 0 59[45]\S* 84[12]/);
  expect(pdf.match(/\/Type \/Page\b/g).length).toBeLessThanOrEqual(3);
});

test("a conflicting save keeps the typed question", async ({ page, recruiter, cycle }) => {
  await openAs(page, recruiter, `${cycle.applicantPaths[0]}/kit`);
  await addQuestions(page, "Who objected to the rota?");
  await saveKit(recruiter, { applicantId: cycle.applicantIds[0], baseVersion: 0, day: "2030-03-02", questions: [] });
  await getButton(page, "Save").click();
  await expect(page.getByText("Someone else changed this")).toBeVisible();
  await expect(getButton(page, "Save")).toBeEnabled();
  await expect(page.getByRole("textbox", { name: "Question 2" })).toHaveValue("Who objected to the rota?");

  await page.getByRole("textbox", { name: "Question 2" }).clear();
  await page.getByLabel("Probes, one to a line").last().fill("What did you do next?");
  await getButton(page, "Save").click();
  await expect(page.getByText("Question 2 has probes but no main question.")).toBeVisible();
  await page.getByRole("textbox", { name: "Question 2" }).fill("Who objected?");
  await getButton(page, "Save").click();
  await expect(page.getByText("Saved", { exact: true })).toBeVisible();
  await expect(page.locator("[type=date]")).toHaveValue("2030-03-02");
});
