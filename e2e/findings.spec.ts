import { expect } from "@playwright/test";
import { KOREAN } from "#testing/applicants";
import { expectAccessible } from "./support/accessibility.ts";
import { getButton, getHighlights, getTab } from "./support/locators.ts";
import { analyzeCycle, createCycle } from "./support/seed.ts";
import { openAs, test } from "./support/shared-server.ts";

test.beforeEach(async ({ page, admin, model }) => {
  model.script = ({ stage }, reply) => {
    if (stage === "evidence")
      for (const key in reply) reply[key] = { collaboration: [4], initiative: [4, 5] }[key] ?? [];
  };
  const cycle = await analyzeCycle(admin, await createCycle([KOREAN]));
  await openAs(page, admin, cycle.applicantPaths[0]);
});

test("a summary shows its drafts", async ({ page }) => {
  await page.getByText("1 draft by the model").first().click();
  await expect(page.getByText("Draft 1 passed the checks").first()).toBeVisible();
});

test("a competency highlights its sentences, and a sentence lists what cites it", async ({ page }) => {
  await getButton(page, "Initiative").click();
  await expect(getHighlights(page)).toHaveText([
    "팀원들과 협력하여 🚚 동선을 바꾸자고 먼저 제안했습니다.",
    "그 결과 지연 출발이 한 달 만에 60% 줄었습니다.",
  ]);
  await getHighlights(page).first().click();
  const citations = page.getByRole("dialog", { name: "What cites sentence 4" });
  await expect(citations).toContainText(/Collaboration.*Initiative/);
  await getButton(citations, /^Collaboration/).click();
  await expect(getTab(page, "Evidence")).toHaveAttribute("aria-selected", "true");
  await expectAccessible(page);
});

test("a question shows whether the essay answers it, and links to its sentence", async ({ page }) => {
  await getTab(page, "Questions").click();
  await expect(page.getByText("Answered in the essay")).toHaveCount(4);
  await expect(page.getByText("Open: ask at interview")).toHaveCount(4);
  await expect(page.getByRole("tabpanel").locator("q")).toHaveCount(0);
  await getButton(page, /Go to sentence 3/)
    .first()
    .click();
  await expect(getHighlights(page)).toContainText("상차 기록을 분석해");
  await expectAccessible(page);
});
