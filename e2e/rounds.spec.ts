import { expect } from "@playwright/test";
import { stringify } from "csv-stringify/sync";
import iconv from "iconv-lite";
import { assignReaders } from "#lib/features/assignments/assign";
import { ENGLISH } from "#testing/applicants";
import { toAnswerRows } from "#testing/temp-directory";
import { expectAccessible, expectAccessibleAndResponsive } from "./support/accessibility.ts";
import { createFile, selectMenuItem } from "./support/actions.ts";
import { getButton, getLink, getRating, getTab } from "./support/locators.ts";
import { createCycle } from "./support/seed.ts";
import { openAs, testWithoutModel as test } from "./support/shared-server.ts";

const BRIEFING = "Ask about the night shift.";
const SCORES = iconv.encode(
  "인적성 검사 결과\n수험번호,언어,총점\nT-1,45,90점\nT-2,40,85점\nT-3,20,55점\nX-9,,결시",
  "cp949",
);

const getRound = (page, name) => page.getByRole("region", { name, exact: true });

async function submitDialog(page, label) {
  await getButton(page.getByRole("dialog"), label).click();
  await expect(page.getByRole("dialog")).toBeHidden();
}

async function addRound(page, name, kind, position) {
  await getButton(page, "Add a round").click();
  await page.getByLabel("Name").fill(name);
  await page.getByLabel("Kind").selectOption({ label: kind });
  await page.getByLabel("Position").selectOption({ label: position });
  await submitDialog(page, "Add");
}

async function closeRound(page, name) {
  await getButton(getRound(page, name), "Close round").click();
  await page.getByLabel("Approved by").fill("Dana Director");
  await submitDialog(page, "Close round");
}

/** Decides on the open applicant, or on the list's selection. */
async function recordDecision(page, choice, reason) {
  await getButton(page, "Record a decision").click();
  await page.getByRole("radio", { name: choice, exact: true }).check();
  await page.getByLabel("Reason").fill(reason);
  await submitDialog(page, "Record");
}

async function submitRating(page, rating) {
  await getRating(page, "Overall view", rating).check();
  const isSubmission = (response) => /scorecard/.test(response.url()) && response.request().postDataJSON()?.submit;
  await Promise.all([page.waitForResponse(isSubmission), getButton(page, /^Submit/).click()]);
}

test("a cycle goes through four rounds, and an appeal shows what stood at the decision", async ({
  page,
  admin,
  recruiter,
  evaluator,
}) => {
  const cycle = await createCycle();
  const [declinedPath, hiredPath] = cycle.applicantPaths;
  const roundsPath = `${cycle.path}/rounds`;

  await test.step("an admin sets up four rounds", async () => {
    await openAs(page, admin, cycle.path);
    await getLink(page, "Rounds").click();
    await getButton(getRound(page, "Interviews"), "Settings").click();
    await page.getByLabel("Name", { exact: true }).fill("First interview");
    await submitDialog(page, "Save");
    await addRound(page, "Executive interview", "Interview", "After First interview");
    await addRound(page, "Aptitude test", "Assessment", "After First interview");
    await getButton(getRound(page, "Aptitude test"), "Move earlier").click();
    const names = ["Documents", "Aptitude test", "First interview", "Executive interview"];
    await expect(page.getByRole("heading", { level: 2 })).toHaveText(names);

    const formButton = getButton(getRound(page, "First interview"), "Scorecard form");
    await formButton.click();
    await page.getByRole("checkbox", { name: "Delivery" }).uncheck();
    await page.getByLabel("Weight of Communication").fill("2");
    await page.getByLabel("Briefing note").fill(BRIEFING);
    await page.keyboard.press("Escape");
    await formButton.click();
    await submitDialog(page, "Save");
    await expect(getRound(page, "First interview")).toContainText(new RegExp(`Communication ×2.*${BRIEFING}`));
  });

  await test.step("documents: a decline, then a late amendment and a replaced essay", async () => {
    await openAs(page, recruiter, declinedPath);
    await getTab(page, "Scorecard").click();
    await submitRating(page, "Strong no");
    await openAs(page, recruiter, declinedPath);
    await getTab(page, "Decision").click();
    await recordDecision(page, "Decline", "No evidence for the role");
    await getTab(page, "Scorecard").click();
    await getButton(page, "Amend").click();
    await submitRating(page, "Strong yes");

    await openAs(page, admin, cycle.path);
    for (const id of ["T-2", "T-3"]) await page.getByLabel(`Select ${id}`).check();
    await recordDecision(page, "Advance", "Invited to the test");
    const answers = ENGLISH.answers.map((answer) => ({ ...answer, text: `${answer.text} I now lead the depot.` }));
    await selectMenuItem(page, "More", "Add applicants");
    const table = createFile("Late.csv", stringify(toAnswerRows([{ ...ENGLISH, answers }])));
    await page.locator("input[type=file]").setInputFiles(table);
    await page.getByLabel("Use the new text").check();
    await getButton(page, "Import").click();
    await expect(page.getByText("1 updated")).toBeVisible();
  });

  await test.step("closing shows what is unfinished, and reopening is recorded", async () => {
    await getLink(page, "Rounds").click();
    await getButton(getRound(page, "Documents"), "Close round").click();
    await expect(getLink(page, /Decided before the application or score changed 1 applicant/)).toBeVisible();
    await page.keyboard.press("Escape");
    await closeRound(page, "Documents");
    await getButton(page, "Reopen").click();
    await page.getByLabel("Reason").fill("Closed a day early");
    await submitDialog(page, "Reopen");
    await closeRound(page, "Documents");
    await expect(page.getByRole("list", { name: "History" }).getByRole("listitem")).toHaveText([
      /Closed by Ada Admin, approved by Dana Director.*Unfinished/,
      /Reopened by Ada Admin.*Closed a day early/,
      /Closed by Ada Admin/,
    ]);
    await expectAccessibleAndResponsive(page);
  });

  await test.step("aptitude test: uploaded scores decide a cut", async () => {
    await getLink(getRound(page, "Aptitude test"), "2 applicants").click();
    await page.waitForURL(/round=aptitude-test/);
    await getButton(page, "Upload scores").click();
    await page.locator("input[type=file]").setInputFiles(createFile("Scores.csv", SCORES));
    await expect(page.getByRole("dialog")).toContainText(/T-2 → 85.*not in this round row 3.*unknown ID row 6/);
    await expectAccessible(page);
    await getButton(page, "Save 2 scores").click();
    await submitDialog(page, "Done");
    await page.getByLabel("Score at least").fill("60");
    await getButton(page, "Apply").click();
    await expect(page.getByRole("row", { name: /T-3/ })).toBeHidden();
    await expect(page.getByRole("row", { name: /T-2/ })).toContainText("85");
    await page.getByLabel("Select T-2").check();
    await recordDecision(page, "Advance", "60 or more");
  });

  await test.step("first interview: the interviewer gets that round's form", async () => {
    const selection = { cycleId: cycle.id, filter: { round: "interviews" } };
    await assignReaders(admin, { selection, readerIds: [evaluator.id], plan: { readersEach: 1 } });
    await openAs(page, evaluator, `${hiredPath}?round=interviews`);
    await getTab(page, "Scorecard").click();
    await expect(page.getByText(BRIEFING)).toBeVisible();
    await expect(page.getByRole("radiogroup", { name: "Delivery" })).toHaveCount(0);
    await submitRating(page, "Yes");
    await openAs(page, recruiter, `${hiredPath}?round=interviews`);
    await getTab(page, "Decision").click();
    await recordDecision(page, "Advance", "A clear account");
  });

  await test.step("executive interview: a recruiter decides, and cannot edit rounds", async () => {
    await openAs(page, recruiter, roundsPath);
    await expect(getRound(page, "Executive interview").getByRole("button")).toHaveCount(0);
    await getLink(getRound(page, "Executive interview"), "1 applicant").click();
    await page.getByLabel("Select T-2").check();
    await recordDecision(page, "Advance", "Offer");
    await expect(page.getByRole("row", { name: /T-2/ })).toContainText("Advance");
  });

  await test.step("the appeal packet shows the rating at the decision, then the later changes", async () => {
    await page.goto(`${declinedPath}/appeal`);
    const decision = page.getByRole("region", { name: "Decision 1 · Documents · Decline" });
    const [basis, afterwards] = (await decision.innerText()).split("What changed afterwards");
    expect(basis).toContain("Strong no");
    expect(basis).not.toContain("Strong yes");
    expect(afterwards).toMatch(
      /amended their rating in Documents: Strong yes.*replaced with version 2.*closed Documents/s,
    );
  });
});
