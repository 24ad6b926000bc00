import { expect } from "@playwright/test";
import { createSampleCycle } from "#lib/features/imports/import-table";
import { expectAccessible } from "./support/accessibility.ts";
import { getButton, getHighlights, getLink, getTitle } from "./support/locators.ts";
import { analyzeCycle, loadCycle } from "./support/seed.ts";
import { openAs, testWithoutModel as test } from "./support/shared-server.ts";

test.beforeEach(({ page, admin }) => openAs(page, admin, "/"));

test("the empty start page offers a template", async ({ page }) => {
  await expect(page.getByRole("heading", { name: "Start your first hiring cycle" })).toBeVisible();
  await expectAccessible(page);
  const download = page.waitForEvent("download");
  await page.getByRole("link", { name: "Template" }).first().click();
  expect((await download).suggestedFilename()).toBe("invented-english.csv");
});

test("the Korean sample is analysed without a model", async ({ page }) => {
  await getButton(page, "한국어").click();
  await getButton(page, /한국어 예시 불러오기/).click();
  await expect(page.getByText("연결된 AI 모델이 없습니다")).toBeVisible();
  await getButton(page, /AI 없이 분석 시작/).click();
  await expect(page.getByRole("cell").getByText("발췌", { exact: true })).toHaveCount(20);
  await expectAccessible(page);
});

test("an extracted quote highlights its sentence, in Korean", async ({ page, admin }) => {
  await getButton(page, "한국어").click();
  const cycle = await analyzeCycle(admin, await loadCycle(await createSampleCycle(admin, "ko")));
  await expect(getButton(page, "로그아웃")).toBeVisible();
  await page.goto(cycle.path);
  await getLink(page, /예시-001/).click();
  await expect(page.getByText("원문 발췌")).toHaveCount(5);
  const quote = page.locator("q").last();
  await quote.click();
  await expect(getHighlights(page)).toHaveText(await quote.textContent());
  await expect(getHighlights(page)).toBeInViewport();
  await expectAccessible(page);
  await getLink(page, /다음 지원자/).click();
  await expect(getTitle(page)).toContainText("예시-002");
});

test("the English sample names the model that wrote its bundled results", async ({ page }) => {
  await getButton(page, "한국어").click();
  await getButton(page, /영어 예시 불러오기/).click();
  await getLink(page, /SAMPLE-001/).click();
  await expect(page.getByText(/granite.* 모델이 이 예시를 읽고 쓴 결과/)).toBeVisible();
});
