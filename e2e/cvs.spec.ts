import { expect } from "@playwright/test";
import { makeDocx, makePdf, makeZip, printPdfs, SCAN } from "#testing/documents";
import { expectAccessible } from "./support/accessibility.ts";
import { createFile, selectMenuItem } from "./support/actions.ts";
import { getButton, getLink } from "./support/locators.ts";
import { createCycle } from "./support/seed.ts";
import { openAs, testWithoutModel as test } from "./support/shared-server.ts";

const WORK_SENTENCE =
  "물류센터의 재고관리 시스템을 새로 설계하여 출고 오류를 크게 줄였으며 팀원들과 협력하여 배송 일정을 조정하고 신규 입사자를 위한 교육 과정을 만들었습니다.";

const chooseFile = (dialog, name, content) =>
  dialog.locator("input[type=file]").setInputFiles(createFile(name, content));

test("a cycle starts from a ZIP of CVs, without the scan among them", async ({ page, admin }) => {
  const [pdf] =
    await printPdfs(`<h1>이력서</h1><table cellpadding=10><tr><td>성명<td>한가람<td>생년월일<td>1990.03.02</table>
    <h2>경력</h2><p>2019.03 ~ 현재 한빛물류 과장</p><p>${WORK_SENTENCE}</p><h2>보유 기술</h2><p>SQL, Python</p>`);
  const zip = await makeZip({ "01.pdf": pdf, "02_Jane Doe.docx": await makeDocx(["Go"]), "03.pdf": makePdf([SCAN]) });
  const dialog = page.getByRole("dialog");

  await openAs(page, admin, "/");
  await getButton(page, "Start from CVs").click();
  await chooseFile(dialog, "cvs.zip", zip);
  await dialog.getByLabel("Cycle name").fill("Experienced hires");
  await dialog.getByLabel("Role").fill("물류");
  await expectAccessible(page);
  await getButton(dialog, "Create cycle").click();
  await expect(dialog).toContainText("Cycle: Experienced hires2 applicants added");
  await expect(dialog.getByRole("listitem")).toContainText(["03.pdfThis file is a scan"]);
  await expectAccessible(page);
  await getLink(dialog, "Open the cycle").click();

  await getButton(page, "Start without a model").click();
  await getLink(page, /^01/).click();
  const cv = page
    .getByRole("article")
    .filter({ has: page.getByRole("heading", { name: "CV", exact: true, level: 2 }) });
  await expect(cv).toContainText("성명 | 한가람 | 생년월일 | 1990.03.02");
  await getButton(page, "Collaboration").click();
  await expect(cv.locator("[aria-current]")).toHaveText([WORK_SENTENCE]);
  await expectAccessible(page);
});

test("a CV is replaced by applicant id", async ({ page, admin }) => {
  const cycle = await createCycle([{ id: "02", name: "Jane Doe", role: "물류", answers: [], cv: "Go" }]);
  const dialog = page.getByRole("dialog");
  await openAs(page, admin, cycle.path);
  await selectMenuItem(page, "More", "Attach CVs");
  await chooseFile(dialog, "resume.txt", "Jane Doe\nRan the billing platform.");
  await dialog.getByLabel("Applicant id").fill("20");
  await getButton(dialog, "Attach").click();
  await expect(dialog.getByRole("alert")).toHaveText("This cycle has no applicant with the id 20.");
  await dialog.getByLabel("Applicant id").fill("02");
  await getButton(dialog, "Attach").click();
  await expect(dialog).toContainText("1 CV replaced");
  await page.keyboard.press("Escape");
  await expect(dialog).toBeHidden();
  await expect(getButton(page, "More")).toBeFocused();

  await getButton(page, "Start without a model").click();
  await expect(page.getByText("Ran the billing platform.")).toBeVisible();
});

test("an uncertain name needs confirmation, and Escape asks before it discards the batch", async ({ page, admin }) => {
  const dialog = page.getByRole("dialog");
  await openAs(page, admin, "/");
  await getButton(page, "Start from CVs").click();
  await chooseFile(dialog, "Resume.txt", "Skills\nSQL\nIda Voss\nOperations Analyst");
  await dialog.getByLabel("Cycle name").fill("Analysts");
  await dialog.getByLabel("Role").fill("Analyst");
  await getButton(dialog, "Create cycle").click();
  await expect(dialog.getByLabel("Name in this CV")).toHaveValue("Ida Voss");
  await expectAccessible(page);

  await page.keyboard.press("Escape");
  await expect(dialog.getByRole("alert")).toContainText("Nothing has been stored");
  await getButton(dialog, "Keep confirming").click();
  await dialog.getByLabel("Name in this CV").fill("Ida K. Voss");
  await getButton(dialog, "Confirm and store").click();
  await getLink(dialog, "Open the cycle").click();
  await expect(page.getByText("Ida K. Voss")).toBeVisible();
});
