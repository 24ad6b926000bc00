import { expect } from "@playwright/test";
import { stringify } from "csv-stringify/sync";
import { db } from "#lib/platform/db/client";
import { findFilesContaining, findTablesContaining } from "#testing/find-marker";
import { toAnswerRows } from "#testing/temp-directory";
import { expectAccessibleAndResponsive } from "./support/accessibility.ts";
import { selectMenuItem } from "./support/actions.ts";
import { MARKED_APPLICATIONS, MARKER, test } from "./support/appeal-fixture.ts";
import { getButton, getLink } from "./support/locators.ts";
import { createAnalyzedCycle, createCycle } from "./support/seed.ts";
import { DATABASE_URL, MITJUL_DATA_DIR, openAs } from "./support/shared-server.ts";

test("an applicant who opts out is never sent to the model", async ({ page, admin, model }) => {
  await openAs(page, admin, (await createCycle()).path);
  await selectMenuItem(page, "More", "Data");
  await page.getByLabel("Applicant IDs").fill("T-2");
  await getButton(page, "Record AI opt-out").click();
  await expect(getLink(page, "T-2")).toBeVisible();
  await getLink(page, "Applicants").click();
  await getButton(page, "Start analysis").click();
  await expect(page.getByText("2 by the model")).toBeVisible();
  await expect(page.getByText("Prompt tokens")).toBeVisible();
  expect(JSON.stringify(model.calls)).not.toContain("물류센터");
  await getLink(page, "T-2").click();
  await expect(page.getByRole("heading", { name: "Opted out of AI" })).toBeVisible();
  await expect(page.getByRole("region", { name: "Essay" })).toContainText("물류센터");
});

test("a legal hold blocks erasure", async ({ page, admin }) => {
  await openAs(page, admin, `${(await createCycle()).path}/data`);
  await getButton(page, "Place a legal hold").click();
  await getButton(page, "Erase cycle").click();
  await page.getByLabel("to confirm").fill("Spring");
  await getButton(page, "Erase for good").click();
  await expect(page.getByRole("dialog")).toContainText("under a legal hold");
  await getButton(page, "Close").click();
  await expectAccessibleAndResponsive(page);
  await getButton(page, "Lift the hold").click();
  await expect(getButton(page, "Place a legal hold")).toBeVisible();
});

test("after an erasure, the applicant's data remains only in a pending upload", async ({
  page,
  server,
  declinedApplicant,
}) => {
  await page.request.post("/api/uploads", {
    data: Buffer.from(stringify(toAnswerRows(MARKED_APPLICATIONS))),
    headers: { "Content-Type": "application/octet-stream" },
  });
  expect(await findTablesContaining(DATABASE_URL, MARKER)).toEqual([
    "Applicant",
    "Assignment",
    "Call",
    "Decision",
    "Flag",
    "Result",
    "Revision",
    "ScorecardSubmission",
    "SearchEntry",
  ]);
  const pendingUploads = findFilesContaining(MITJUL_DATA_DIR, MARKER);
  expect(pendingUploads).toHaveLength(1);

  await page.goto(`${declinedApplicant.path}/appeal`);
  await getButton(page, "Erase applicant").click();
  await page.getByLabel("to confirm").fill(`${MARKER}-1`);
  await getButton(page, "Erase for good").click();
  await expect(page.getByRole("heading", { name: /Erasure receipt/ })).toBeVisible();
  await expectAccessibleAndResponsive(page);
  expect(await findTablesContaining(DATABASE_URL, MARKER)).toEqual([]);
  expect(await findTablesContaining(DATABASE_URL, declinedApplicant.id)).toEqual(["AuditEvent"]);
  expect(findFilesContaining(MITJUL_DATA_DIR, MARKER)).toEqual(pendingUploads);
  expect(server.getLog()).not.toContain(MARKER);
});

test("a cycle is erased when its retention period ends", async ({ page, admin }) => {
  await openAs(page, admin, `${(await createAnalyzedCycle(admin)).path}/data`);
  await page.getByLabel("Closing date").fill(new Date().toISOString().slice(0, 10));
  await page.getByLabel("Days to keep").fill("180");
  await getButton(page, "Save retention").click();
  await expect(page.getByText(/Kept until the end of/)).toBeVisible();
  await db.$executeRaw`UPDATE "Cycle" SET "closedOn" = "closedOn" - 200`;
  await expect.poll(() => findTablesContaining(DATABASE_URL, "depot"), { timeout: 40_000 }).toEqual([]);
  await page.goto("/admin/audit?action=erased");
  await getLink(page, "Receipt").first().click();
  await expect(page.getByText("The retention period that Ada Admin set")).toBeVisible();
});
