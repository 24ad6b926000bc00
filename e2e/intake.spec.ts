import { expect } from "@playwright/test";
import { stringify } from "csv-stringify/sync";
import iconv from "iconv-lite";
import { readSampleWithRotatedAnswers } from "#testing/applicants";
import { toAnswerRows } from "#testing/temp-directory";
import { expectAccessible } from "./support/accessibility.ts";
import { createFile, selectMenuItem } from "./support/actions.ts";
import { getButton, getLink } from "./support/locators.ts";
import { createCycle } from "./support/seed.ts";
import { openAs, testWithoutModel as test } from "./support/shared-server.ts";

const APPLICATIONS = await readSampleWithRotatedAnswers();

const uploadRows = (page, rows, encoding = "utf8") =>
  page.locator("input[type=file]").setInputFiles(createFile("Spring.csv", iconv.encode(stringify(rows), encoding)));

test("the preview reports a table's problems, and blocks the import until they are resolved", async ({
  page,
  admin,
}) => {
  const rows = toAnswerRows(APPLICATIONS);
  rows[0][2] = "Team";
  await openAs(page, admin, "/");
  await uploadRows(page, [...rows, ["broken"]], "cp949");
  await expect(page.getByText("Row 82 does not line up")).toBeVisible();
  await expect(page.getByText("1 applicant’s answers may be under the wrong questions")).toBeVisible();
  await expect(page.getByLabel("Encoding")).toContainText("Detected: CP949");
  await expect(getButton(page, "Import")).toBeDisabled();
  await expectAccessible(page);
  await page.getByLabel("Read column C as").selectOption("role");
  await expect(page.getByText("예시-001 · 한서윤 · 물류")).toBeVisible();
  await page.getByLabel("Exclude these rows").check();
  await getButton(page, "Import").click();
  await expect(page.getByRole("heading", { name: "20 applicants", exact: true })).toBeVisible();
  await expect(getLink(page, "Check them")).toBeVisible();
});

test("misaligned answers are held until an admin confirms their pairing", async ({ page, admin }) => {
  await openAs(page, admin, (await createCycle(APPLICATIONS)).path);
  await getLink(page, "Check them").click();
  await expect(getButton(page, "Confirm pairing (1)")).toBeVisible();
  await getLink(page, /예시-001/).click();
  await expect(page.getByText("May answer a different question").first()).toBeVisible();
  await expectAccessible(page);
  await page.goBack();
  await getButton(page, "Confirm pairing (1)").click();
  await expect(page.getByText("held from the model")).toBeHidden();
});

test("a second import shows the changed text, and counts added, updated and identical applicants", async ({
  page,
  admin,
}) => {
  const rows = toAnswerRows(APPLICATIONS);
  rows[5][4] += " 한 문장을 더했습니다.";
  await openAs(page, admin, (await createCycle(APPLICATIONS)).path);
  await selectMenuItem(page, "More", "Add applicants");
  await uploadRows(page, [...rows, ["NEW", "", "물류", rows[1][3], "새로 지원합니다."]]);
  await expect(page.getByRole("insertion")).toContainText("한 문장을 더했습니다.");
  await expectAccessible(page);
  await page.getByLabel("Use the new text").check();
  await getButton(page, "Import").click();
  await expect(page.getByRole("heading", { name: "21 applicants", exact: true })).toBeVisible();
  await expect(page.getByText("1 added · 1 updated · 19 identical")).toBeVisible();
});
