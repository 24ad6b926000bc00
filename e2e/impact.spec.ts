import { expect } from "@playwright/test";
import { importCohorts } from "#lib/features/impact/store-cohorts";
import { db } from "#lib/platform/db/client";
import { createTable } from "#testing/cohorts";
import { expectAccessibleAndResponsive } from "./support/accessibility.ts";
import { createFile, selectMenuItem } from "./support/actions.ts";
import { getButton, getLink } from "./support/locators.ts";
import { createCycle, recordDecision, type SeededCycle } from "./support/seed.ts";
import { test as base, openAs } from "./support/shared-server.ts";

const SALES_COUNT = 40;
const IDS = Array.from({ length: 100 }, (_, index) => index + 1);
const APPLICATIONS = IDS.map((id) => ({
  id: `A${id}`,
  name: "",
  role: id <= SALES_COUNT ? "Sales" : "Design",
  answers: [{ question: "Answer", text: `I packed ${id} boxes.` }],
}));
const COHORT_ROWS = [
  "ID,Gender,Age band,Service",
  ...IDS.map((id) => [
    `A${id}`,
    id <= 32 || id > 82 ? "Men" : "Women",
    id <= 16 || id > 84 ? "20s" : id <= 28 || id > 66 ? "30s" : "40s",
    id === 7 ? "Veteran" : "Civilian",
  ]),
  "Z9,Men,20s,",
];

const test = base.extend<{ decidedCycle: SeededCycle }>({
  /** Every Sales applicant is advanced, and every Design applicant is on hold. */
  async decidedCycle({ admin }, use) {
    const cycle = await createCycle(APPLICATIONS);
    await recordDecision(admin, cycle, cycle.applicantIds.slice(0, SALES_COUNT), "advance");
    await recordDecision(admin, cycle, cycle.applicantIds.slice(SALES_COUNT), "hold");
    await use(cycle);
  },
});

test("a bulk decision applies to one page, or to all that match the filter", async ({ page, admin }) => {
  const cycle = await createCycle(APPLICATIONS);
  for (const [role, choice, count] of [
    ["Sales", "Advance", 40],
    ["Design", "Hold", 60],
  ] as const) {
    await openAs(page, admin, cycle.path);
    await page.getByLabel("Role", { exact: true }).selectOption({ label: role });
    await expect(page.getByText(`${count} applicants`, { exact: true })).toBeVisible();
    await page.getByLabel("Select this page").check();
    if (role === "Design") await getButton(page, "Select all 60").click();
    await getButton(page, "Record a decision").click();
    await page.getByRole("radio", { name: choice }).click();
    await page.getByLabel("Reason").fill("Read by the panel");
    await getButton(page, "Record").click();
    await expect(page.getByRole("dialog")).toBeHidden();
    expect(await db.decision.count({ where: { choice: choice.toLowerCase() } })).toBe(count);
  }
});

test("cohort data is imported unless it identifies people, and can be deleted", async ({
  page,
  admin,
  decidedCycle,
}) => {
  await openAs(page, admin, decidedCycle.path);
  await selectMenuItem(page, "More", "Adverse impact");
  await expect(page.getByRole("heading", { name: "No cohort data yet" })).toBeVisible();
  await getButton(page, "Import cohort data").click();
  const dialog = page.getByRole("dialog");
  const uploadRows = (rows) => dialog.locator("input").setInputFiles(createFile("table.csv", rows.join("\n")));
  await uploadRows(["ID,Born", ...IDS.map((id) => `A${id},${1900 + id}-01-01`)]);
  await expect(dialog.getByRole("alert")).toContainText("“Born” holds names or more than 30 different values");
  await uploadRows(COHORT_ROWS);
  await expect(dialog).toContainText("for 100 applicants");
  await expect(dialog).toContainText("1 ID is not in this cycle");
  await getButton(page, "Close").click();
  await expect(page.getByRole("row", { name: /^Men/ })).toBeVisible();

  await getButton(page, "Delete cohort data").click();
  await getButton(page, "Delete").click();
  await expect(page.getByRole("heading", { name: "No cohort data yet" })).toBeVisible();
});

test("the report flags cohorts under four-fifths, and withholds small ones", async ({ page, admin, decidedCycle }) => {
  await importCohorts(admin, decidedCycle.id, createTable(...COHORT_ROWS));
  await openAs(page, admin, `${decidedCycle.path}/impact`);
  await expect(page.getByRole("row", { name: /^Men/ })).toContainText(/64\.0%.*Highest rate/);
  await expect(page.getByRole("row", { name: /^Women/ })).toContainText(/16\.0%.*0\.25.*Under, interval too/);
  await expect(page.getByRole("row", { name: /^40s/ })).toContainText("Under, could be chance");
  await expect(page.getByText("Withheld, so that nobody can be singled out")).toHaveCount(1);
  expect(await (await page.request.get(page.url())).text()).not.toContain("Veteran");
  await expectAccessibleAndResponsive(page);

  await page.getByLabel("Role", { exact: true }).selectOption({ index: 1 });
  await expect(page.getByText("Withheld, so that nobody can be singled out")).toHaveCount(3);
  await getLink(page, /Interviews/).click();
  await expect(page.getByRole("heading", { name: "No decisions here yet" })).toBeVisible();
});
