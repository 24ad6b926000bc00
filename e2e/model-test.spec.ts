import { expect } from "@playwright/test";
import { expectAccessible } from "./support/accessibility.ts";
import { getButton } from "./support/locators.ts";
import { openAs, test } from "./support/shared-server.ts";

test("a model test shows its progress through a reload, then its report", async ({ page, admin, model }) => {
  const { promise: released, resolve: releaseCalls } = Promise.withResolvers();
  model.script = ({ stage }) => stage === "verify" && released;
  await openAs(page, admin, "/admin/status");
  await getButton(page, "Test the model").click();
  await expect(page.getByText("Verifying claims")).toBeVisible();
  await page.reload();
  await expect(page.getByText("Verifying claims")).toBeVisible();
  await expect(getButton(page, "Test the model")).toHaveCount(0);

  releaseCalls();
  const report = page.getByRole("region", { name: "Last report" });
  await expect(report).toContainText(`scripted at ${model.url}`, { timeout: 90_000 });
  await page.reload();
  await expect(report).toContainText("The verifier alone caught 0 of");
  await page.getByLabel("Applicants in a cycle").fill("1200");
  await expect(report).toContainText("Estimated time for 1,200 applicants");
  await expectAccessible(page);
});
