import { expect } from "@playwright/test";
import { db } from "#lib/platform/db/client";
import { createAdminWithPassword } from "./support/accounts.ts";
import { submitSignInForm } from "./support/actions.ts";
import { getButton, getTab } from "./support/locators.ts";
import { createScreenedCycle } from "./support/screening-seed.ts";
import { openAs, test } from "./support/shared-server.ts";

const REASON = "Typed once";

test("a sign-off reason survives a tab change and an expired session", async ({ page }) => {
  const { admin } = await createAdminWithPassword();
  await openAs(page, admin, (await createScreenedCycle(admin, admin)).applicantPaths[0]);
  await page.getByRole("radio", { name: "Hold" }).check();
  await getButton(page, "Record my view").click();
  await page.getByLabel("Reason").fill(REASON);
  await getTab(page, "Summary").click();
  await getTab(page, "Screening").click();
  await expect(page.getByLabel("Reason")).toHaveValue(REASON);

  await db.session.deleteMany();
  await page.evaluate(() => dispatchEvent(new Event("visibilitychange")));
  await getButton(page, "Sign in").click();
  await submitSignInForm(page);
  await expect(page.getByLabel("Reason")).toHaveValue(REASON);
});
