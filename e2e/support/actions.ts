import { readFile } from "node:fs/promises";
import { expect } from "@playwright/test";
import { getButton } from "./locators.ts";

export const PASSWORD = "a long password";
export const ADMIN_EMAIL = "admin@example.com";

export async function createFirstAdmin(page, setupLink) {
  await page.goto(setupLink);
  await page.getByLabel("Name").fill("Ada Admin");
  await page.getByLabel("E-mail").fill(ADMIN_EMAIL);
  await page.getByLabel("Password").fill(PASSWORD);
  await getButton(page, "Create account").click();
  await expect(page.getByRole("heading", { name: "Start your first hiring cycle" })).toBeVisible();
}

export async function submitSignInForm(page, password = PASSWORD) {
  await page.getByLabel("E-mail").fill(ADMIN_EMAIL);
  await page.getByLabel("Password").fill(password);
  await getButton(page, "Sign in").click();
}

/** Returns an in-memory file for `setInputFiles`. */
export const createFile = (name, content) => ({ name, mimeType: "", buffer: Buffer.from(content) });

export async function importTable(page, file) {
  await page.locator("input[type=file]").setInputFiles(file);
  await getButton(page, "Import").click();
}

export async function selectMenuItem(page, menu, name) {
  await getButton(page, menu).click();
  await page.getByRole("dialog", { name: menu }).getByText(name, { exact: true }).click();
}

/** Clicks `locator`, and returns the path of the file that it downloads. */
export async function downloadFile(locator) {
  const [download] = await Promise.all([locator.page().waitForEvent("download"), locator.click()]);
  return download.path();
}

export const downloadText = async (locator) => readFile(await downloadFile(locator), "utf8");

/** Opens an applicant who has a successor, and waits for its prefetch, which shows that the page is hydrated. */
export async function openReading(page, path) {
  await Promise.all([page.waitForResponse(/api\/applicants\/[^/]+$/), page.goto(path)]);
}
