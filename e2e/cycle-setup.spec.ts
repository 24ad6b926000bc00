import { expect } from "@playwright/test";
import { db } from "#lib/platform/db/client";
import { expectAccessible, expectAccessibleAndResponsive } from "./support/accessibility.ts";
import { downloadFile } from "./support/actions.ts";
import { getButton, getLink } from "./support/locators.ts";
import { createCycle, removeIntegrityCompetency } from "./support/seed.ts";
import { openAs, test } from "./support/shared-server.ts";

test("a cycle has three tabs, and a More menu that works by keyboard", async ({ page, admin }) => {
  await openAs(page, admin, (await createCycle()).path);
  await expect(page.getByRole("navigation", { name: "Spring" }).getByRole("link")).toHaveText([
    "Applicants",
    "Progress and export",
    "Rounds",
  ]);
  await getButton(page, "More").press("Enter");
  await expect(getLink(page, /Screening/)).toBeFocused();
  await expectAccessible(page);
  await page.keyboard.press("Tab");
  await expect(getLink(page, /Screening/)).not.toBeFocused();
  await getLink(page, /Talent model/).click();
  await page.waitForURL(/talent$/);
});

test("an edited talent model is saved as a new version, and can be run", async ({ page, admin }) => {
  await openAs(page, admin, `${(await createCycle()).path}/talent`);
  await page.getByLabel("Operations analyst: Integrity").uncheck();
  await page.locator("summary", { hasText: "Learning" }).first().click();
  await page.getByLabel("Anchor for 5").locator("visible=true").fill("Teaches others what they learned.");
  await expectAccessibleAndResponsive(page);
  await getButton(page, "Save as a new version").click();
  await expect(page.getByText("Version 2 · Ada Admin").first()).toBeVisible();
  await expect(page.getByLabel("Operations analyst: Integrity")).not.toBeChecked();
  await getLink(page, "Go to the analysis").click();
  await getButton(page, "Start analysis").click();
  await expect(page.getByText("3 by the model")).toBeVisible();
});

test("the editor announces an edit in one language, and the areas that a removal takes", async ({ page, admin }) => {
  await openAs(page, admin, `${(await createCycle()).path}/talent`);
  const entry = page.locator("details", { hasText: "Learning" }).first();
  await entry.locator("summary").click();
  await entry.getByLabel("Definition").fill("Studies on their own.");
  await entry.getByLabel("Anchor for 5").fill("Teaches others.");
  await expect(page.getByText("2 texts were changed in one language only")).toBeVisible();
  await page.getByLabel("Keep the Korean anchor 5").check();
  await getButton(entry, "Remove").click();
  await expect(page.getByRole("dialog")).toContainText("Its question area is removed with it");
  await getButton(page, "Keep it").click();
  await getButton(page, "Save as a new version").click();
  await expect(page.getByText("Version 2 · Ada Admin").first()).toBeVisible();
  const { content } = await db.talentModel.findFirst({ where: { version: 2 } });
  const { definition, anchors } = content.competencies.find(({ id }) => id === "learning");
  expect([definition.ko, anchors.ko[4]]).toEqual(["Studies on their own.", expect.stringMatching(/[가-힣]/)]);
});

test("an exported talent model can be imported", async ({ page, admin }) => {
  const cycle = await createCycle();
  await removeIntegrityCompetency(admin, cycle);
  await openAs(page, admin, `${cycle.path}/talent`);
  await page.getByLabel("Import").setInputFiles(await downloadFile(getButton(page, "Export")));
  await getButton(page, "Save as a new version").click();
  await expect(page.getByText("Version 3 · Ada Admin").first()).toBeVisible();
});

test("the due date and the openings are saved as they are typed", async ({ page, admin }) => {
  const cycle = await createCycle();
  await openAs(page, admin, cycle.path);
  await getLink(page, "Progress and export").click();
  await page.getByLabel("Due date").fill("2020-01-31");
  await page.getByLabel("Openings: Operations analyst").fill("1");
  await expect(page.getByLabel("Saved")).toHaveCount(2);
  await page.reload();
  await expect(page.getByLabel("Due date")).toHaveValue("2020-01-31");
  await expect(page.getByLabel("Openings: Operations analyst")).toHaveValue("1");
});
