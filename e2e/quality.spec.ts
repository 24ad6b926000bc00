import { expect } from "@playwright/test";
import { readApplications } from "#lib/core/intake/read-applications";
import { createLabelSample } from "#lib/features/quality/label-sample";
import { saveLabelAnswer } from "#lib/features/quality/labels";
import { addAnnotation } from "#lib/features/review/annotate";
import { getReading } from "#lib/features/review/get-reading";
import { db } from "#lib/platform/db/client";
import { runMitjul } from "#testing/mitjul-process";
import { DOCUMENTS } from "#testing/review-fixture";
import { createTempDirectory } from "#testing/temp-directory";
import { expectAccessibleAndResponsive } from "./support/accessibility.ts";
import { downloadText, openReading, selectMenuItem } from "./support/actions.ts";
import { getButton, getLink, getTab } from "./support/locators.ts";
import { analyzeCycle, createCycle } from "./support/seed.ts";
import { MITJUL_DATA_DIR, signIn, test } from "./support/shared-server.ts";

const APPLICATIONS = await readApplications("public/samples/invented-english.csv");
const CORRECTION = "The applicant describes work at a depot. They name no figures.";
const HEDGE = "reportedly";

/** Adds `HEDGE` to the first draft of each overall summary, and makes the verifier reject it. */
function hedgeFirstDrafts({ stage, task, items }, reply) {
  if (stage === "summary" && reply.overall && !task.includes("was refused"))
    reply.overall.sentences[0].rest = reply.overall.sentences[0].rest.replace("describes", `${HEDGE} describes`);
  if (stage === "verify")
    for (const { key, line } of items)
      if (line.includes(HEDGE)) reply[key] = { verdict: "unsupported-claim", reason: "It hedges." };
}

const createAnalyzedSample = async (admin, applicantCount) =>
  analyzeCycle(admin, await createCycle(APPLICATIONS.slice(0, applicantCount)));

const getKind = (subject) => subject.kind;

/** Draws a sample and labels it. Returns the number of claims in it. */
async function labelSample(admin, cycle) {
  await createLabelSample(admin, cycle.id);
  const labels = await db.label.findMany({ where: { answeredAt: null } });
  for (const { id, subject } of labels) {
    const truths = { claim: !JSON.stringify(subject).includes(HEDGE), coverage: true, evidence: [2], keywords: null };
    await saveLabelAnswer(admin, { id, truth: truths[getKind(subject)] });
  }
  return labels.filter(({ subject }) => getKind(subject) === "claim").length;
}

test.beforeEach(async ({ page, admin, model }) => {
  model.script = hedgeFirstDrafts;
  await signIn(page, admin);
});

test("the quality page is empty before the first run", async ({ page }) => {
  await page.goto((await createCycle()).path);
  await selectMenuItem(page, "More", "Quality");
  await expect(page.getByText("Nothing to measure yet")).toBeVisible();
});

test("corrections, ratings and reading time are counted", async ({ browser, admin }) => {
  const cycle = await createAnalyzedSample(admin, 2);
  // A fake clock cannot be uninstalled, so it needs its own context.
  await using context = await browser.newContext();
  const page = await context.newPage();
  await signIn(page, admin);
  await page.clock.install();
  await openReading(page, cycle.applicantPaths[0]);
  await getTab(page, "Summary").click();
  await getButton(page.locator("[id='summary:0']"), "Correct this summary").click();
  await page.getByLabel("Your version").fill(CORRECTION);
  await getButton(page, "Save").click();
  await expect(page.getByText("Corrected by a reader")).toBeVisible();
  const helpful = getButton(page.locator("[id='summary:overall']"), "Helpful");
  await helpful.click();
  await expect(helpful).toHaveAttribute("aria-pressed", "true");
  // A visit under 3 seconds is not reported.
  await page.clock.runFor(3500);
  await Promise.all([page.waitForResponse("**/api/reading-time"), page.keyboard.press("j")]);

  await page.goto(`${cycle.path}/quality`);
  await expect(page.getByRole("row", { name: /^Summaries/ })).toHaveText(/100%(\d+)\/\1.*100%1\/11$/);
  await expect(page.getByText("too few readings (1)")).toBeVisible();
  await expect(page.getByText(/^Too few labels/)).toBeVisible();
});

test("a sample of all four kinds of output is labelled", async ({ page, admin }) => {
  await page.goto((await createAnalyzedSample(admin, 10)).path);
  await expect(page.getByRole("cell").getByText(/^Model$|^Partly extracted$/)).toHaveCount(10);
  await selectMenuItem(page, "More", "Label a sample");
  await getButton(page, "Draw a sample").click();
  const task = page.getByRole("region", { name: "Your label" });
  const seenHeadings = new Set();
  for (let doneCount = 0; doneCount < 20; doneCount++) {
    await expect(page.getByText(`${20 - doneCount} to go · ${doneCount} done`)).toBeVisible();
    const heading = await task.getByRole("heading").innerText();
    if (!seenHeadings.has(heading)) await expectAccessibleAndResponsive(page);
    seenHeadings.add(heading);
    if (heading.includes("support"))
      await getButton(task, (await task.innerText()).includes(HEDGE) ? "Not supported" : "Supported").click();
    else if (heading.includes("already answer")) await getButton(task, "Answered").click();
    else if (heading.includes("competency")) {
      await page.getByRole("checkbox").nth(1).check();
      await getButton(task, "Save 1 sentence").click();
    } else await getButton(task, "Skip").click();
  }
  expect(seenHeadings.size).toBe(4);
  await expect(page.getByText("You have finished your sample")).toBeVisible();
  const claims = (await db.label.findMany()).filter(({ subject }) => getKind(subject) === "claim");
  expect(claims.map(({ truth }) => truth)).toEqual(claims.map(({ verdict }) => verdict));
});

test("20 labelled claims calibrate the verifier", async ({ page, admin }) => {
  const cycle = await createAnalyzedSample(admin, 10);
  let claimCount = 0;
  while (claimCount < 20) claimCount += await labelSample(admin, cycle);
  await page.goto(`${cycle.path}/quality`);
  const rows = page.getByRole("region", { name: "Judges against people" }).getByRole("row");
  await expect(rows.nth(2)).toHaveText(
    new RegExp(String.raw`^All labels${claimCount}100% \(\d+% to 100%\)1\.00 \(0\.\d\d to 1\.00\)$`),
  );
  await expect(rows.nth(4)).toContainText("Too few labels");
});

test("an experiment on a dataset appears on the quality page", async ({ page, admin, model }) => {
  const cycle = await createAnalyzedSample(admin, 5);
  await labelSample(admin, cycle);
  await page.goto(`${cycle.path}/quality`);
  await getButton(page, "New dataset").click();
  await page.getByLabel("Name").fill("spring");
  await page.getByLabel("Applicants").fill("4");
  await getButton(page, "Create").click();
  await expect(page.getByText(/^4 applicants, \d+ labels/)).toBeVisible();

  using directory = createTempDirectory();
  const candidate = directory.write("per-item.json", JSON.stringify({ settings: { LLM_ITEMS_PER_CALL: 1 } }));
  const env = { MITJUL_DATA_DIR, LLM_BASE_URL: model.url };
  expect((await runMitjul(["eval", "spring", candidate, "--max", "calls=10"], env)).code).toBe(1);
  await page.reload();
  await expect(page.getByRole("columnheader", { name: /per-item.*1 a call/ })).toBeVisible();
  await expect(page.getByText(/^Judged by scripted/)).toBeVisible();
  await expect(page.getByRole("row", { name: /^Calls/ })).toContainText("not met");
  await expectAccessibleAndResponsive(page);
});

test("corrections and ratings are exported as preference pairs, and the export is audited", async ({ page, admin }) => {
  const cycle = await createAnalyzedSample(admin, 1);
  const { revisionId, resultId } = await getReading(admin, cycle.applicantIds[0], DOCUMENTS);
  await addAnnotation(admin, { revisionId, resultId, kind: "correction", target: "summary:0", text: CORRECTION });
  await addAnnotation(admin, { revisionId, resultId, kind: "helpful", target: "summary:overall" });
  await page.goto(`${cycle.path}/quality`);
  const lines = (await downloadText(getLink(page, /Download pairs/))).trim().split("\n");
  const pairs = lines.map((line) => JSON.parse(line));
  expect(pairs.map(({ source, part }) => `${source} ${part}`)).toEqual([
    "correction summary:0",
    "rating summary:overall",
  ]);
  expect(pairs[0].chosen[0].content).toContain("describes work at a depot.");
  expect(pairs[0].rejected[0].content).not.toContain("describes work at a depot.");
  await page.goto("/admin/audit");
  await expect(page.getByRole("row", { name: /Exported.*Preference pairs/ })).toBeVisible();
});
