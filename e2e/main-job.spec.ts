import { expect } from "@playwright/test";
import { ENGLISH, KOREAN } from "#testing/applicants";
import { startScriptedModel } from "#testing/scripted-model";
import { toAnswerRows } from "#testing/temp-directory";
import { createFirstAdmin, importTable } from "./support/actions.ts";
import { test } from "./support/isolated-server.ts";
import { getButton, getHighlights, getLink, getRating, getTab, getTitle } from "./support/locators.ts";

// The only test that seeds nothing: every step goes through the UI of a new installation.
test("a new admin uploads a table, analyses it, reads, rates and decides", async ({
  page,
  startServer,
  tempDirectory,
}) => {
  using model = await startScriptedModel();
  await createFirstAdmin(page, (await startServer({ LLM_BASE_URL: model.url })).setupLink);
  await importTable(page, tempDirectory.write("Spring.csv", toAnswerRows([ENGLISH, KOREAN])));
  await getButton(page, "Start analysis").click();
  await expect(page.getByText("2 by the model")).toBeVisible();

  await getLink(page, "T-1").click();
  await page.waitForURL(/applicants/);
  const applicantUrl = page.url().split("?")[0];
  await getTab(page, "Evidence").click();
  const quote = page.getByRole("tabpanel").locator("q").first();
  await quote.click();
  await expect(getHighlights(page)).toHaveText(await quote.textContent());

  await getTab(page, "Scorecard").click();
  await getRating(page, "Overall", "No").click();
  await page.getByLabel("Note on Overall view").fill("Few details.");
  await getButton(page, /^Submit/).click();
  await expect(page).not.toHaveURL(new RegExp(applicantUrl));

  await page.goto(applicantUrl);
  await expect(getTitle(page)).toContainText("T-1");
  await getTab(page, "Decision").click();
  await getButton(page, "Record a decision").click();
  await page.getByRole("dialog").getByRole("radio", { name: "Decline" }).click();
  await page.getByLabel("Reason").fill("No licence.");
  await page.getByRole("dialog").locator("[type=submit]").click();
  await expect(page.getByRole("dialog")).toHaveCount(0);

  await getLink(page, "Record").click();
  await page.waitForURL(/appeal$/);
  for (const text of ["Few details.", "No licence.", "Ada Admin"])
    await expect(page.getByRole("article")).toContainText(text);
});
