import { expect } from "@playwright/test";
import { addWebhook } from "#lib/features/webhooks/manage-webhooks";
import { db } from "#lib/platform/db/client";
import { ENGLISH } from "#testing/applicants";
import { startWebhookReceiver } from "#testing/webhook-receiver";
import { expectAccessible } from "./support/accessibility.ts";
import { getButton, getLink } from "./support/locators.ts";
import { analyzeCycle, createCycle } from "./support/seed.ts";
import { openAs, testWithoutModel as test } from "./support/shared-server.ts";

test("an address without credentials is added, signs with the secret shown, and is removed", async ({
  page,
  admin,
}) => {
  using receiver = await startWebhookReceiver();
  await openAs(page, admin, "/admin/webhooks");
  await expect(page.getByText("No webhooks yet")).toBeVisible();
  await getButton(page, "Add an address").click();
  await page.getByLabel("Address", { exact: true }).fill(receiver.url.replace("//", "//me:pw@"));
  await getButton(page, "Add").click();
  await expect(page.getByText("Take the user name and password out")).toBeVisible();
  await page.getByLabel("Address", { exact: true }).fill(receiver.url);
  await getButton(page, "Add").click();
  const secret = await page.getByLabel("Signing secret").inputValue();
  await getButton(page, "I have saved it").click();
  await expect(page.getByText("No deliveries")).toBeVisible();

  await analyzeCycle(admin, await createCycle([ENGLISH]));
  await expect.poll(() => receiver.verifyPayloads(secret)).toHaveLength(1);
  await getButton(page, "Remove").click();
  await getButton(page.getByRole("dialog"), "Remove").click();
  await expect(page.getByText("No webhooks yet")).toBeVisible();
});

test("a delivery fails after 9 attempts, and is resent under the same id", async ({ page, admin }) => {
  using receiver = await startWebhookReceiver((response) => response.writeHead(503).end());
  const secret = await addWebhook(admin, { url: receiver.url });
  await analyzeCycle(admin, await createCycle([ENGLISH]));
  // Skips each retry delay once. A second update could end the next attempt's lease, and discard that attempt.
  for (let failures = 1; failures <= 8; failures++) {
    await expect.poll(() => db.webhookDelivery.count({ where: { failures } }), { intervals: [100] }).toBe(1);
    await db.webhookDelivery.updateMany({ where: { failures }, data: { dueAt: new Date() } });
  }
  await expect.poll(() => db.webhookDelivery.count({ where: { dueAt: null } })).toBe(1);

  await openAs(page, admin, "/admin/webhooks");
  await expect(getLink(page, /Failed 1/)).toBeVisible();
  await expect(page.getByRole("row", { name: /run\.finished/ })).toContainText("9 attempts · HTTP 503");
  expect(await page.content()).not.toContain(secret);
  await expectAccessible(page);

  receiver.respond = (response) => response.end();
  await getButton(page, "Resend all failed").click();
  await expect.poll(() => db.webhookDelivery.count({ where: { deliveredAt: { not: null } } })).toBe(1);
  await page.reload();
  await expect(page.getByRole("row").last()).toContainText(/HTTP 200.*Delivered/);
  expect(receiver.verifyPayloads(secret).at(-1)).toMatchObject({ type: "run.finished", data: { cancelled: false } });
  expect(new Set(receiver.requests.map(({ headers }) => headers["webhook-id"])).size).toBe(1);
});
