import { expect } from "@playwright/test";
import { test } from "./support/evaluator-fixture.ts";
import { getButton, getRating, getTitle } from "./support/locators.ts";

const getNote = (page) => page.getByLabel("Note on Overall view");

test("citing a sentence opens the scorecard, where others' ratings are hidden", async ({ page }) => {
  await page.locator("#s3").click();
  await getButton(page, "Cite in my note on Communication").click();
  await expect(page.getByText("Others’ ratings stay hidden")).toBeVisible();
  await getRating(page, "Delivery", "2").click({ delay: 100 });
  await expect(getRating(page, "Delivery", "2")).toBeChecked();
});

test("a note typed offline is saved when the connection returns", async ({ page, context }) => {
  await getButton(page, "Rate this applicant").click();
  await context.setOffline(true);
  await getNote(page).fill("Written offline");
  await expect(page.getByText("Not saved yet")).toBeVisible();
  await context.setOffline(false);
  await expect(page.getByText("· Saved")).toBeVisible();
  await page.reload();
  await getButton(page, "Rate this applicant").click();
  await expect(getNote(page)).toHaveValue("Written offline");
});

test("a link to a sentence scrolls to it on a narrow screen", async ({ page, context }) => {
  const narrowTab = await context.newPage();
  await narrowTab.setViewportSize({ width: 375, height: 700 });
  await narrowTab.goto(`${page.url()}#s9`);
  await expect(narrowTab.locator("#s9[aria-current]")).toBeInViewport();
  await expect(getButton(narrowTab, /more highlighted above/)).toBeVisible();
});

test("a stale tab offers the version that another tab saved", async ({ page, context }) => {
  await getButton(page, "Rate this applicant").click();
  await getNote(page).fill("From the first tab");
  await expect(page.getByText("· Saved")).toBeVisible();
  // Keeps the first tab stale: it cannot refetch the applicant.
  await page.route(/api\/applicants\/[^/]+$/, (route) => route.abort());

  const otherTab = await context.newPage();
  await otherTab.setViewportSize({ width: 375, height: 700 });
  await otherTab.goto(page.url());
  await getButton(otherTab, "Rate this applicant").click();
  await expect(getNote(otherTab)).toHaveValue("From the first tab");
  await Promise.all([otherTab.waitForResponse(/scorecard/), getRating(otherTab, "Overall view", "No").check()]);
  await expect(otherTab.getByText("· Saved")).toBeVisible();
  await otherTab.close();

  await getRating(page, "Overall view", "Yes").check();
  await getButton(page, "Load that version").click();
  await page.unrouteAll();
  await expect(getRating(page, "Overall view", "No")).toBeChecked();
  await getButton(page, "Submit and go on").click();
  await expect(getTitle(page)).toContainText("T-2");
});
