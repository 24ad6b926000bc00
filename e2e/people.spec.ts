import { expect } from "@playwright/test";
import { expectAccessibleAndResponsive } from "./support/accessibility.ts";
import { createFile, downloadText, PASSWORD } from "./support/actions.ts";
import { getButton, getLink } from "./support/locators.ts";
import { createCycle } from "./support/seed.ts";
import { openAs, test } from "./support/shared-server.ts";

async function acceptInvitation(page, link) {
  await page.context().clearCookies();
  await page.goto(link);
  await page.getByLabel("Password").fill(PASSWORD);
  await getButton(page, "Save and sign in").click();
  await page.waitForURL("/");
}

test("a recruiter joins through a one-time link", async ({ page, admin }) => {
  await createCycle();
  await openAs(page, admin, "/people");
  await getButton(page, "Invite someone").click();
  await page.getByLabel("Name", { exact: true }).fill("Rae Recruiter");
  await page.getByLabel("E-mail", { exact: true }).fill("rae@example.com");
  await page.getByLabel("Role").selectOption("recruiter");
  await expectAccessibleAndResponsive(page);
  await getButton(page, "Create link").click();
  await acceptInvitation(page, await page.getByLabel("One-time link").inputValue());
  await expect(getLink(page, /Spring/)).toBeVisible();
});

test("evaluators join through the links of an imported roster", async ({ page, admin }) => {
  await openAs(page, admin, "/people");
  await getButton(page, "Import a roster").click();
  const roster = createFile("roster.csv", "Name,Email\nEun,eun@example.com\nFinn,finn@example.com");
  await page.locator("input[type=file]").setInputFiles(roster);
  const links = (await downloadText(getButton(page, "Download links"))).match(/http\S+/g);
  expect(links).toHaveLength(2);
  await getButton(page, "Close").click();
  await expectAccessibleAndResponsive(page);
  for (const link of links) {
    await acceptInvitation(page, link);
    await expect(page.getByText("Nothing is assigned to you yet")).toBeVisible();
  }
});

test("deactivating a person signs them out", async ({ page, browser, admin, evaluator }) => {
  await using evaluatorContext = await browser.newContext();
  const evaluatorPage = await evaluatorContext.newPage();
  await openAs(evaluatorPage, evaluator, "/");
  await expect(getButton(evaluatorPage, "Sign out")).toBeVisible();

  await openAs(page, admin, "/people");
  await getButton(page, "Manage Eun").click();
  await getButton(page, "Deactivate").click();
  await expect(page.getByText("Deactivate Eun?")).toBeVisible();
  await getButton(page, "Deactivate").click();
  await expect(page.getByText("Deactivated")).toBeVisible();
  await evaluatorPage.reload();
  await evaluatorPage.waitForURL(/sign-in/);
});
