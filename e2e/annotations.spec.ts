import { expect } from "@playwright/test";
import { db } from "#lib/platform/db/client";
import { attachFiles } from "#testing/cvs";
import { expectAccessible } from "./support/accessibility.ts";
import { test } from "./support/evaluator-fixture.ts";
import { getButton, getTab } from "./support/locators.ts";

test("a correction survives a tab switch, and is saved under its author's name", async ({ page }) => {
  await getButton(page, "Correct this summary").first().click();
  await page.getByLabel("Your version").fill("Moved a scanner and cut late departures.");
  for (const name of ["Evidence", "Summary"]) await getTab(page, name).click();
  await getButton(page, "Save").click();
  await expect(page.getByText("Corrected by Eun")).toBeVisible();
  await expect(page.getByRole("tabpanel")).toContainText("Moved a scanner and cut late departures.");
});

test("a correction stays visible while there are no findings, and Undo steps back to the previous one", async ({
  page,
  admin,
}) => {
  for (const text of ["First version.", "Second version."]) {
    await getButton(page, "Correct this summary").first().click();
    await page.getByLabel("Your version").fill(text);
    await getButton(page, "Save").click();
    await expect(page.getByRole("paragraph").filter({ hasText: text })).toBeVisible();
  }
  const { cycleId } = await db.applicant.findFirst();
  await attachFiles(admin, { cycleId }, { "T-1.txt": "Terraform\nGo\nSQL" });
  await page.reload();
  await getTab(page, "Summary").click();
  await expect(page.getByRole("tabpanel")).toContainText("Second version.");
  await getButton(page, "Undo").click();
  await expect(page.getByRole("tabpanel")).toContainText("First version.");
});

test("a summary can be rated as not helpful", async ({ page }) => {
  const button = getButton(page, "Not helpful").first();
  await button.click();
  await expect(button).toHaveAttribute("aria-pressed", "true");
});

test("evidence is dismissed and marked from a sentence's menu", async ({ page }) => {
  await page.locator("#s2").click();
  await expectAccessible(page);
  await getButton(page, "Not evidence: Communication").click();
  await page.locator("#s9").click();
  await getButton(page.getByRole("dialog"), "Communication").click();
  await getTab(page, "Evidence").click();
  await expect(page.getByText(/Dismissed by Eun|Marked by Eun/)).toHaveCount(2);
});
