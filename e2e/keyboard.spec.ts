import { expect } from "@playwright/test";
import { db } from "#lib/platform/db/client";
import { expectAccessible, expectAccessibleAndResponsive } from "./support/accessibility.ts";
import { test } from "./support/evaluator-fixture.ts";
import { getButton, getRating, getTitle } from "./support/locators.ts";

test("? lists the shortcuts", async ({ page }) => {
  await page.keyboard.press("Shift+Slash");
  await expect(page.getByRole("dialog", { name: "Keyboard shortcuts" })).toBeVisible();
  await expectAccessible(page);
  await page.keyboard.press("Escape");
  await expect(page.getByRole("dialog")).toBeHidden();
});

test("J, K and N navigate, also offline and with a Korean IME", async ({ page, context }) => {
  await context.setOffline(true);
  await page.locator("body").dispatchEvent("keydown", { key: "ㅓ", code: "KeyJ" });
  await expect(getTitle(page)).toContainText("T-2");
  await context.setOffline(false);
  await page.keyboard.press("k");
  await expect(getTitle(page)).toContainText("T-1");
  await page.keyboard.press("n");
  await expect(page.locator("#s2")).toBeFocused();
});

test("a scorecard is filled in and submitted by keyboard", async ({ page }) => {
  await page.keyboard.press("r");
  await expect(page.getByRole("radiogroup")).toHaveCount(8);
  await expect(page.getByRole("radio", { checked: true })).toHaveCount(0);
  await page.keyboard.press("4");
  await page.keyboard.press("c");
  await expect(page.getByLabel("Note on Collaboration")).toBeFocused();
  await page.keyboard.type("just 1 rota");
  await page.keyboard.press("Control+Enter");
  await expect(page.getByText("Choose your overall view")).toBeVisible();
  await page.locator(":focus").or(page.locator("body")).last().press("Escape");
  await expect(getRating(page, "Communication", "4")).toBeChecked();
  await expectAccessibleAndResponsive(page, [375, 768, 1920]);
  await page.keyboard.press("4");
  await page.keyboard.press("Control+Enter");
  await expect(getTitle(page)).toContainText("T-2");
  await expect
    .poll(() => db.scorecardSubmission.findMany())
    .toMatchObject([{ overall: 4, content: { competencies: { collaboration: { note: "just 1 rota" } } } }]);
});

test("Ctrl+Enter submits and advances until the queue is empty", async ({ page }) => {
  for (const id of ["T-1", "T-2", "T-3"]) {
    await expect(getTitle(page)).toContainText(id);
    await getButton(page, "Rate this applicant").click();
    await getRating(page, "Overall view", "Yes").check();
    await page.keyboard.press("Control+Enter");
  }
  await expect(page.getByText("All done")).toBeVisible();
});
