import { expect } from "@playwright/test";
import { createAdminWithPassword } from "./support/accounts.ts";
import { openReading, submitSignInForm } from "./support/actions.ts";
import { getButton, getLink, getTab } from "./support/locators.ts";
import { createCycle } from "./support/seed.ts";
import { test as base, signIn } from "./support/shared-server.ts";

const NOTE = "Typed but not sent";
const getNote = (page) => page.getByLabel("Note on Overall view");
const readStorage = (page) => page.evaluate(() => JSON.stringify([{ ...localStorage }, { ...sessionStorage }]));

const test = base.extend<{ applicantPath: string }>({
  async applicantPath({ page }, use) {
    await signIn(page, (await createAdminWithPassword()).admin);
    page.on("dialog", (dialog) => dialog.accept());
    await use((await createCycle()).applicantPaths[0]);
  },
});

async function openScorecard(page, applicantPath) {
  await page.goto(applicantPath);
  await getButton(page, "Rate this applicant").click();
}

async function typeUnsentNote(page, applicantPath) {
  await openScorecard(page, applicantPath);
  await page.context().route(/scorecard/, (route) => route.abort());
  await getNote(page).fill(NOTE);
  await expect(page.getByText("Not saved yet")).toBeVisible();
  expect(await readStorage(page)).toContain(NOTE);
}

async function expectNoStoredScorecardAndSignIn(page) {
  await page.getByLabel("E-mail").focus();
  await expect.poll(() => readStorage(page)).not.toContain("scorecard");
  await page.context().unrouteAll();
  await submitSignInForm(page);
  await expect(getButton(page, "Sign out")).toBeVisible();
}

test("after the session expires, an unsent scorecard is saved at sign-in", async ({ page, context, applicantPath }) => {
  await typeUnsentNote(page, applicantPath);
  await context.clearCookies();
  await page.goto(applicantPath);
  await expect(page.getByText("1 scorecard has not been saved")).toBeVisible();
  await Promise.all([page.waitForResponse(/scorecard/), expectNoStoredScorecardAndSignIn(page)]);
  await getTab(page, "Scorecard").click();
  await expect(getNote(page)).toHaveValue(NOTE);
  const response = page.waitForResponse((reply) => Boolean(reply.request().postData()?.includes("and more")));
  await getNote(page).fill(`${NOTE} and more`);
  expect(await (await response).json()).toMatchObject({ saved: true });
});

test("sign-out asks before it deletes an unsent scorecard, and signs out other tabs", async ({
  page,
  context,
  applicantPath,
}) => {
  const otherTab = await context.newPage();
  await openReading(otherTab, applicantPath);
  await typeUnsentNote(page, applicantPath);
  await getButton(page, "Sign out").click();
  await getButton(page, "Delete and sign out").click();
  await otherTab.waitForURL(/sign-in/);
  await otherTab.close();
  await expectNoStoredScorecardAndSignIn(page);
});

test("erasing the applicant deletes an unsent scorecard", async ({ page, context, applicantPath }) => {
  await typeUnsentNote(page, applicantPath);
  await page.goto(`${applicantPath}/appeal`);
  await getButton(page, /^Erase/).click();
  await page.getByRole("dialog").getByRole("textbox").fill("T-1");
  await page.getByRole("dialog").locator("[type=submit]").click();
  await page.waitForURL(/receipts/);
  await context.unrouteAll();
  await getLink(page, "People").click();
  await expect(page.getByText("Unsaved changes to 1 scorecard were deleted")).toBeVisible();
  expect(await readStorage(page)).not.toContain("scorecard");
});
