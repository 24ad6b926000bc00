import { expect } from "@playwright/test";
import { issueFirstAdminLink } from "#lib/core/auth/links";
import { createSampleCycle } from "#lib/features/imports/import-table";
import { expectAccessible, expectAccessibleAndResponsive } from "./support/accessibility.ts";
import { createAdminWithPassword } from "./support/accounts.ts";
import { submitSignInForm } from "./support/actions.ts";
import { getButton, getTitle } from "./support/locators.ts";
import { createCycle, loadCycle } from "./support/seed.ts";
import { openAs, test } from "./support/shared-server.ts";

test("the setup page is accessible, and has a nonce-based Content Security Policy", async ({ page }) => {
  const response = await page.goto(await issueFirstAdminLink());
  expect(response.headers()["content-security-policy"]).toContain("script-src 'nonce-");
  await expectAccessibleAndResponsive(page);
});

test("nobody can sign up, or reuse the setup link", async ({ page, request }) => {
  const { setupLink } = await createAdminWithPassword();
  expect((await request.post("/api/auth/sign-up/email", { data: {} })).status()).toBe(404);
  await page.goto(setupLink);
  await expect(page.getByText("This link has been used")).toBeVisible();
});

test("no page or route serves data after sign-out", async ({ page, admin }) => {
  const cycle = await loadCycle(await createSampleCycle(admin, "en"));
  await openAs(page, admin, cycle.path);
  await getButton(page, "Sign out").click();
  await page.waitForURL(/sign-in/);

  const { request } = page;
  for (const path of ["/", cycle.path, cycle.applicantPaths[0]])
    expect(await (await request.get(path)).text()).not.toMatch(/SAMPLE-001|Larkfield/);
  expect((await request.get(`/api${cycle.path}/progress`)).status()).toBe(401);
  expect((await request.post("/api/uploads?name=x", { data: Buffer.from("id") })).status()).toBe(401);
});

test("sign-in rejects a wrong password, and then returns to the requested page", async ({ page }) => {
  await createAdminWithPassword();
  await page.goto((await createCycle()).applicantPaths[0]);
  await submitSignInForm(page, "wrong");
  await expect(page.getByText("the password is wrong")).toBeVisible();
  await expectAccessible(page);
  await submitSignInForm(page);
  await expect(getTitle(page)).toContainText("T-1");
});
