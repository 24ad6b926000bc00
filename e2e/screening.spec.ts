import { expect } from "@playwright/test";
import { addWebhook } from "#lib/features/webhooks/manage-webhooks";
import { db } from "#lib/platform/db/client";
import { attachFiles } from "#testing/cvs";
import { makeDocx, printPdfs } from "#testing/documents";
import { POSTING } from "#testing/screening";
import { startWebhookReceiver } from "#testing/webhook-receiver";
import { expectAccessibleAndResponsive } from "./support/accessibility.ts";
import { createFile, selectMenuItem } from "./support/actions.ts";
import { getButton, getHighlights, getLink, getTab } from "./support/locators.ts";
import {
  approveDraftedCriteria,
  CONSISTENT_CV,
  CONTRADICTORY_CV,
  createCvCycle,
  createScreenedCycle,
  ROLE,
  reportContradiction,
  signCase,
} from "./support/screening-seed.ts";
import { loadCycle } from "./support/seed.ts";
import { openAs, test } from "./support/shared-server.ts";

const ESCALATION_REASON = "The start date is given twice.";
const getGate = (page) => page.getByRole("region", { name: "Sign-off" });

async function recordView(page, choice) {
  await getGate(page).getByRole("radio", { name: choice }).check();
  await getButton(page, "Record my view").click();
}

/** The recruiter declines C1, and puts C2 on hold, which escalates it. */
async function signBothCases(recruiter, { applicantIds }) {
  await signCase(recruiter, applicantIds[0], "decline", "The role needs a forklift licence soon.");
  await signCase(recruiter, applicantIds[1], "hold", ESCALATION_REASON, "Forklift licence");
}

test.beforeEach(({ model }) => {
  model.script = reportContradiction;
});

test("an admin turns suggestions on", async ({ page, admin }) => {
  await openAs(page, admin, (await createCvCycle()).path);
  await selectMenuItem(page, "More", "Screening");
  await page.getByLabel("Suggest a next step").check();
  await getButton(page, "Save settings").click();
  await expect(getButton(page, "Saved")).toBeVisible();
  await page.reload();
  await expect(page.getByLabel("Suggest a next step")).toBeChecked();
});

test("gate 1: a recruiter approves criteria drafted from a posting, but no prohibited one", async ({
  page,
  recruiter,
  model,
}) => {
  await openAs(page, recruiter, `${(await createCvCycle()).path}/screening`);
  await expectAccessibleAndResponsive(page);
  await page.getByLabel("Read it from").setInputFiles(createFile("posting.txt", POSTING));
  await expect(page.getByLabel("Job posting")).toHaveValue(/Forklift/);
  await getButton(page, "Draft criteria").click();
  await expect(page.getByText("Under 35 years of age (age)")).toBeVisible();
  await expect(page.getByRole("blockquote").first()).toHaveText("- Analysis of loading logs");
  await expect(getButton(page, /^Screen/)).toHaveCount(0);

  await getButton(page, "Add a criterion").click();
  await page.getByRole("textbox", { name: "Criterion 4" }).fill("Must be unmarried");
  await getButton(page, "Approve criteria").click();
  await expect(page.getByText("touches a prohibited topic")).toBeVisible();
  await getButton(page, "Remove criterion 4").click();
  await getButton(page, "Approve criteria").click();
  await expect(page.getByText("2. Approved by Rae Recruiter")).toBeVisible();
  await expectAccessibleAndResponsive(page);
  await getButton(page, "한국어").click();
  await expect(getButton(page, "검토 기준 승인")).toBeDisabled();
  expect(model.getCalls("criteria")).toEqual([]);
});

test("a recruiter screens a PDF and a DOCX, and no name reaches the model", async ({
  page,
  admin,
  recruiter,
  model,
}) => {
  const [pdf] = await printPdfs(CONSISTENT_CV.map((line) => `<p>${line}</p>`).join(""));
  const files = { "C1_Nora Quill.pdf": pdf, "C2_Omar Vane.docx": await makeDocx(CONTRADICTORY_CV) };
  await attachFiles(admin, { name: "Experienced hires", blind: true, role: ROLE }, files);
  const cycle = await loadCycle((await db.cycle.findFirst()).id);
  await approveDraftedCriteria(recruiter, cycle);
  await openAs(page, recruiter, `${cycle.path}/screening`);
  await getButton(page, "Screen 2 applicants").click();
  await expect(page.getByText("2 by the model")).toBeVisible();
  expect(JSON.stringify(model.calls)).not.toMatch(/Nora|Omar/);
  await expect(getLink(page, "Screening")).toBeVisible();
});

test("gate 2: the recruiter's view precedes the suggestion, and their sign-off decides", async ({
  page,
  admin,
  recruiter,
}) => {
  await openAs(page, recruiter, (await createScreenedCycle(admin, recruiter)).applicantPaths[0]);
  await getTab(page, "Decision").click();
  await getButton(page, "Decide in screening").click();
  await getButton(page.getByRole("tabpanel"), "Analysis of loading logs").click();
  await expect(getHighlights(page)).toHaveText(CONSISTENT_CV[1]);
  await expect(page.getByText("The model suggested")).toHaveCount(0);
  await recordView(page, "Decline");
  await expect(getGate(page)).toContainText("The model suggested: Advance. Your view was: Decline.");
  await page.getByLabel("Reason").fill("The role needs a forklift licence soon.");
  await getButton(page, "Sign off and decide").click();
  await expect(getGate(page)).toContainText("Signed off");
});

test("gate 2: a contradiction sends the case to senior review", async ({ page, admin, recruiter }) => {
  await openAs(page, recruiter, (await createScreenedCycle(admin, recruiter)).applicantPaths[1]);
  await expect(page.getByText("Two of the applicant’s statements may disagree.")).toBeVisible();
  await expect(page.locator("#contradictions q")).toHaveText([/2019 to 2024/, /2022/]);
  await expectAccessibleAndResponsive(page);
  await page
    .getByRole("radiogroup", { name: "Your verdict: Forklift licence" })
    .getByRole("radio", { name: "Unclear" })
    .check();
  await recordView(page, "Hold");
  await page.getByLabel("Reason").fill(ESCALATION_REASON);
  await getButton(page, "Sign and send to senior review").click();
  await expect(getGate(page)).toContainText("This needs a second person");
  await expect(page.getByText("Rae Recruiter: Unclear")).toBeVisible();
});

test("gate 3: an escalation survives SIGKILL, and is decided once", async ({ page, server, admin, recruiter }) => {
  using receiver = await startWebhookReceiver();
  await addWebhook(admin, { url: receiver.url });
  const cycle = await createScreenedCycle(admin, recruiter);
  await signBothCases(recruiter, cycle);
  await expect.poll(() => receiver.requests.length).toBe(2);
  await expect.poll(() => db.webhookDelivery.count({ where: { deliveredAt: null } })).toBe(0);
  await server.killAndRestart();

  await openAs(page, admin, `${cycle.path}/screening`);
  await getLink(page, /Awaiting senior review/).click();
  await expect(getLink(page, "C2")).toBeVisible();
  await expect(getLink(page, "C1")).toHaveCount(0);
  await getLink(page, "C2").click();
  await expect(getGate(page)).toContainText(/Hold.*Rae Recruiter.*The start date is given twice/);
  await expect(page.getByText("Rae Recruiter: Unclear")).toBeVisible();
  await recordView(page, "Advance");
  await page.getByLabel("Reason").fill("The earlier years were as a contractor.");
  await getGate(page).scrollIntoViewIfNeeded();
  await expectAccessibleAndResponsive(page);
  await getButton(page, "Sign off and decide").click();
  await expect(getGate(page)).toContainText("Signed off");
  await getTab(page, "Decision").click();
  await expect(page.getByRole("list", { name: "Decision history" }).getByRole("listitem")).toHaveText([
    /Advance.*Ada Admin/,
  ]);
  const listDecidedCodes = () => receiver.requests.flatMap(({ body }) => JSON.parse(body).data.applicantCode ?? []);
  await expect.poll(listDecidedCodes).toEqual(["C1", "C2"]);
});

test("the appeal packet and the impact page report the screening", async ({ page, admin, recruiter }) => {
  const cycle = await createScreenedCycle(admin, recruiter);
  await signBothCases(recruiter, cycle);
  await signCase(admin, cycle.applicantIds[1], "advance", "The earlier years were as a contractor.");
  await openAs(page, admin, `${cycle.applicantPaths[1]}/appeal`);
  await expect(page.getByRole("article")).toContainText(
    /Analysis of loading logs.*Shown.*The model suggested.*given twice/,
  );
  await expectAccessibleAndResponsive(page);
  await page.goto(`${cycle.path}/impact`);
  await expect(page.getByText("People overruled 1 of 2 (50%).")).toBeVisible();
});
