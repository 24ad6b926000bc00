import { expect } from "@playwright/test";
import { ENGLISH } from "#testing/applicants";
import { getButton, getLink } from "./support/locators.ts";
import { createAnalyzedCycle, createCycle, recordDecision } from "./support/seed.ts";
import { openAs, test } from "./support/shared-server.ts";

test("Copy link omits the search that found the applicant", async ({ page, context, recruiter, baseURL }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  const cycle = await createCycle([ENGLISH]);
  await openAs(page, recruiter, `${cycle.path}?q=Quill`);
  await getLink(page, /T-1/).click();
  await page.waitForURL(/applicants.*q=Quill/);
  await page.locator("#s3").click();
  await getButton(page, "Copy link").click();
  await expect
    .poll(() => page.evaluate(() => navigator.clipboard.readText()))
    .toBe(`${baseURL}${cycle.applicantPaths[0]}?round=documents#s3`);
});

test("a recruiter's correction is previewed as evaluators will read it", async ({ page, admin, recruiter }) => {
  await openAs(page, recruiter, (await createAnalyzedCycle(admin, [ENGLISH])).applicantPaths[0]);
  await getButton(page, "Correct this summary").first().click();
  await page.getByLabel("Your version").fill("Nora moved a scanner.");
  await expect(page.getByRole("status").filter({ hasText: "Evaluators read it as" })).toContainText(
    "●●●● moved a scanner.",
  );
});

test("a recruiter's kit prints masked until they choose With names", async ({ page, admin, recruiter }) => {
  const cycle = await createAnalyzedCycle(admin, [ENGLISH]);
  await recordDecision(recruiter, cycle, cycle.applicantIds, "advance");
  await openAs(page, recruiter, `/kits?id=${cycle.applicantIds[0]}`);
  const kit = page.getByRole("article");
  await expect(kit).toContainText("T-1");
  await expect(kit).not.toContainText(/Nora|Quill/);
  await getLink(page, "With names").click();
  await expect(kit).toContainText("Nora Quill");
});
