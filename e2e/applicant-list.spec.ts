import { expect } from "@playwright/test";
import { db } from "#lib/platform/db/client";
import { getButton, getLink } from "./support/locators.ts";
import { collectPageErrors } from "./support/page-state.ts";
import { createCycle, recordDecision } from "./support/seed.ts";
import { openAs, test } from "./support/shared-server.ts";

const createApplications = (texts) =>
  texts.map((text, index) => ({ id: `L-${index + 1}`, name: "", role: "", answers: [{ question: "경험", text }] }));

test("a search ignores particles, and an invalid filter lists nobody", async ({ page, admin }) => {
  const { path } = await createCycle(createApplications(["엑셀을 배워 팀에서 썼습니다.", "물류를 배웠습니다."]));
  await openAs(page, admin, `${path}?q=엑셀로, 팀을`);
  await expect(page.locator("mark")).toHaveText(["엑셀"]);
  await page.goto(`${path}?decision=declined`);
  await expect(page.getByText("The address has an invalid value for “decision”.")).toBeVisible();
  await expect(page.getByRole("checkbox")).toHaveCount(0);
});

test("times are in the browser's time zone", async ({ browser, baseURL, admin }) => {
  const at = new Date("2027-03-01T15:30:00Z");
  await db.auditEvent.create({ data: { at, via: "cli", action: "exported", subject: "backup", detail: {} } });
  await using context = await browser.newContext({ baseURL, timezoneId: "Asia/Kathmandu" });
  const errors = collectPageErrors(context);
  const page = await context.newPage();
  await openAs(page, admin, "/admin/audit");
  await expect(page.getByText("Mar 1, 2027 21:15:00 UTC+5:45")).toBeVisible();
  expect(await (await page.request.get("/api/audit")).text()).toContain("2027-03-01T21:15:00.000+05:45");
  expect(errors).toEqual([]);
});

test("a selection spans pages, and a decision's reason survives a colleague's decision", async ({ page, admin }) => {
  const cycle = await createCycle(createApplications(Array(53).fill("I packed.")));
  const getCheckbox = (id) => page.getByRole("checkbox", { name: new RegExp(`${id}$`) });
  await openAs(page, admin, `${cycle.path}?decision=undecided`);
  await page.getByRole("checkbox").first().check();
  await getButton(page, "Select all 53").click();
  await getCheckbox("L-2").uncheck();
  await expect(page.getByRole("heading", { name: "52 selected" })).toBeVisible();
  await getButton(page, "Clear selection").click();
  await getCheckbox("L-2").check();
  await getLink(page, "Next").click();
  for (const id of ["L-51", "L-52", "L-53"]) await getCheckbox(id).check();
  await expect(getLink(page, "Compare")).toHaveAttribute("href", new RegExp(cycle.applicantIds[1]));

  await getButton(page, "Record a decision").click();
  const dialog = page.getByRole("dialog");
  await expect(dialog).toContainText("4 applicants");
  await dialog.getByRole("radio", { name: "Hold" }).check();
  await dialog.getByLabel("Reason").fill("Typed once");
  await recordDecision(admin, cycle, [cycle.applicantIds[52]], "advance");
  await dialog.locator("[type=submit]").click();
  await expect(dialog).toContainText(/3 applicants.*Someone else changed this/);
  await dialog.locator("[type=submit]").click();
  await expect(page.getByRole("heading", { name: "49 applicants" })).toBeVisible();
  await expect(getCheckbox("L-1")).toBeVisible();
  expect(await db.decision.count({ where: { reason: "Typed once" } })).toBe(3);
});
