import { expect } from "@playwright/test";
import { issueFirstAdminLink } from "#lib/core/auth/links";
import { startIdentityProvider } from "#testing/identity-provider";
import { expectAccessible } from "./support/accessibility.ts";
import { createAdminWithPassword } from "./support/accounts.ts";
import { ADMIN_EMAIL, createFirstAdmin, submitSignInForm } from "./support/actions.ts";
import { getButton } from "./support/locators.ts";
import { test as base, openAs } from "./support/shared-server.ts";

const ACCOUNTS = {
  eve: { email: "eve@example.com", email_verified: true },
  stranger: { email: "stranger@example.com", email_verified: true },
  unverified: { email: ADMIN_EMAIL, email_verified: false },
};

const test = base.extend<object, { provider: Awaited<ReturnType<typeof startIdentityProvider>> }>({
  provider: [
    async ({ port }, use) => {
      using provider = await startIdentityProvider(`http://127.0.0.1:${port}`, ACCOUNTS);
      await use(provider);
    },
    { scope: "worker" },
  ],
  serverEnv: [({ provider }, use) => use(provider.env), { scope: "worker" }],
});

async function signOn(page, account) {
  await page.context().clearCookies();
  await page.goto("/kits");
  await getButton(page, "Continue with your company account").click();
  await page.getByLabel("Account").fill(account);
  await getButton(page, "Continue").click();
}

test("an invited person signs on, which consumes their link", async ({ page, admin }) => {
  await openAs(page, admin, "/people");
  await getButton(page, "Invite someone").click();
  await page.getByRole("dialog").getByLabel("Name").fill("Eve Evaluator");
  await page.getByRole("dialog").getByLabel("E-mail").fill("eve@example.com");
  await page.getByRole("dialog").locator("[type=submit]").click();
  const link = await page.locator("input[readonly]").inputValue();

  await signOn(page, "eve");
  await expect(page).toHaveURL("/kits");
  await page.goto(link);
  await expect(page.getByText("This link has been used")).toBeVisible();
  await openAs(page, admin, "/admin/audit");
  await expect(page.getByRole("row", { name: /Eve Evaluator.*With a company account/ })).toHaveCount(1);
});

test("an uninvited account and an unverified address are rejected", async ({ page }) => {
  await createAdminWithPassword();
  await signOn(page, "stranger");
  await expect(page.getByText("has not been invited to Mitjul")).toBeVisible();
  await expectAccessible(page);
  await signOn(page, "unverified");
  await expect(page.getByText("e-mail address is not verified")).toBeVisible();
});

test("no auth route but the provider's callback is mounted", async ({ page, admin }) => {
  await openAs(page, admin, "/");
  for (const path of ["sign-up/email", "sign-in/social", "get-session", "callback/other"])
    expect((await page.request.post(`/api/auth/${path}`, { data: {} })).status()).toBe(404);
});

test("a password still works while the provider is down", async ({ page, provider }) => {
  await createFirstAdmin(page, await issueFirstAdminLink());
  await using _outage = provider.startOutage();
  await getButton(page, "Sign out").click();
  await getButton(page, "Continue with your company account").click();
  await expect(page.getByText("sign-in service is not answering")).toBeVisible();
  await submitSignInForm(page);
  await expect(getButton(page, "Sign out")).toBeVisible();
  await page.goto("/admin/audit");
  await expect(page.getByRole("row", { name: /Ada Admin.*With a password/ })).toHaveCount(2);
});
