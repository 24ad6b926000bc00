import { expect } from "@playwright/test";
import { eraseApplicant } from "#lib/features/erasure/erase";
import { db } from "#lib/platform/db/client";
import { expectAccessibleAndResponsive } from "./support/accessibility.ts";
import { downloadText } from "./support/actions.ts";
import { MARKER, replayMarkedApplicant, test } from "./support/appeal-fixture.ts";
import { getButton, getLink, getTab } from "./support/locators.ts";
import { createCycle } from "./support/seed.ts";
import { openAs } from "./support/shared-server.ts";

test("a finding links to the model calls that produced it", async ({ page, declinedApplicant }) => {
  await page.goto(declinedApplicant.path);
  await getTab(page, "Summary").click();
  await getLink(page.locator('[id="summary:1"]'), /verified.*Model calls/).click();
  const calls = page.getByRole("list", { name: "Model calls" }).getByRole("listitem");
  await expect(calls.getByRole("heading")).toHaveText(["Summary draft", "Verifier", "Summary draft", "Verifier"]);
  await expect(calls.first()).toContainText(/scripted.*Prompt version\w{12}.*\d+ out.*refused by the verifier/);
  await expect(calls.nth(1)).toContainText("Not theirs.");
  await calls.first().getByText("Input").click();
  await expect(calls.first().getByText("I analysed three months")).toBeVisible();
  await expect(page.getByText("the result is identical")).toBeVisible();
  await expectAccessibleAndResponsive(page);
  await getLink(page, "Appeal packet").click();
  await page.waitForURL(/appeal$/);
});

test("replay rebuilds the result, and names a part whose call is missing", async ({ declinedApplicant }) => {
  expect(await replayMarkedApplicant()).toMatchObject({ code: 0, stdout: expect.stringContaining("is identical") });
  await db.call.deleteMany({ where: { applicantId: declinedApplicant.id, stage: "evidence" } });
  expect(await replayMarkedApplicant()).toMatchObject({
    code: 1,
    stdout: expect.stringContaining("evidence:delivery"),
  });
});

test("the appeal packet has the applicant's whole record, and nobody else's", async ({ page, declinedApplicant }) => {
  await page.goto(`${declinedApplicant.path}/appeal`);
  for (const text of [
    `No ${MARKER} licence.`,
    `Thin on the ${MARKER}.`,
    "Ada Admin",
    "Model · verified",
    "refused by the verifier",
    "Late departures fell",
  ])
    await expect(page.getByRole("article")).toContainText(text);
  await expectAccessibleAndResponsive(page);
  const json = await downloadText(getLink(page, "JSON"));
  expect(JSON.parse(json)).toMatchObject({
    decisions: [{ choice: "decline", author: "Ada Admin" }],
    ratings: [{ overall: { rating: 2 } }],
    readings: [{ shown: true, result: { summary: { overall: { origin: "model" } } } }],
  });
  expect(json).toContain("shared-passage");
  expect(json).not.toMatch(/T-2|Omar/);
  await page.emulateMedia({ media: "print" });
  await expect(page.getByRole("button").or(page.getByRole("link"))).toHaveCount(0);
});

test("a prefetched applicant counts as viewed only once they are opened", async ({ page, admin }) => {
  const cycle = await createCycle();
  const pollActions = () =>
    expect.poll(async () =>
      (await db.auditEvent.findMany({ where: { applicantId: cycle.applicantIds[1] }, orderBy: { id: "asc" } })).map(
        ({ action }) => action,
      ),
    );
  const prefetch = page.waitForResponse(new RegExp(`/api/applicants/${cycle.applicantIds[1]}`));
  await openAs(page, admin, cycle.applicantPaths[0]);
  await prefetch;
  await pollActions().toEqual(["prefetched"]);
  await page.keyboard.press("j");
  await pollActions().toEqual(["prefetched", "unmasked"]);
});

test("the audit log keeps an erased applicant's events, without their data", async ({
  page,
  admin,
  declinedApplicant,
}) => {
  const { id, path } = declinedApplicant;
  await replayMarkedApplicant();
  await page.goto(`${path}/appeal`);
  await downloadText(getLink(page, "JSON"));
  await page.request.get(`/applicants/${(await db.applicant.findFirst({ where: { externalId: "T-3" } })).id}`);
  await eraseApplicant(admin, { id, confirmation: `${MARKER}-1` });

  await page.goto("/admin/audit");
  await page.getByLabel("Applicant ID").fill(id);
  await getButton(page, "Filter").click();
  await expect(page.getByRole("cell", { name: "T-3" })).toHaveCount(0);
  await expectAccessibleAndResponsive(page);
  const csv = await downloadText(getLink(page, "CSV"));
  for (const event of [
    "page,,unmasked,applicant",
    "changed,scorecard",
    "decided,applicant",
    "cli,,viewed,calls",
    "exported,appeal",
    "erased,applicant",
  ])
    expect(csv).toContain(event);
  expect(csv).not.toContain(MARKER);
});

test("Back does not show an erased applicant", async ({ page, admin }) => {
  const cycle = await createCycle();
  await openAs(page, admin, cycle.applicantPaths[0]);
  await getLink(page, "Record").click();
  await getButton(page, /^Erase/).click();
  await page.getByRole("dialog").getByRole("textbox").fill("T-1");
  await page.getByRole("dialog").locator("[type=submit]").click();
  await page.waitForURL(/receipts/);
  await page.goBack();
  await expect(page.getByText("There is nothing here")).toBeVisible();
});
