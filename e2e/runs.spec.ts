import { expect } from "@playwright/test";
import { startRun } from "#lib/features/runs/start-run";
import { ENGLISH, KOREAN } from "#testing/applicants";
import { expectAccessible } from "./support/accessibility.ts";
import { getButton, getLink, getTab } from "./support/locators.ts";
import { analyzeCycle, createCycle } from "./support/seed.ts";
import { openAs, test } from "./support/shared-server.ts";

const getRunPanel = (page) => page.getByRole("region", { name: "Analysis" });
const failEnglishEvidence = ({ stage, prompt }) =>
  prompt.includes("depot") && stage === "evidence" && { content: null };

/** Blocks the English applicant's calls, and returns the function that releases them to `script`. */
async function blockEnglishCalls(model, server, script = () => {}) {
  // Resets the adaptive concurrency limit. After earlier tests it can be so low that blocked calls fill every slot.
  await server.killAndRestart();
  const { promise, resolve } = Promise.withResolvers();
  model.script = (call) => call.prompt.includes("depot") && promise.then(() => script(call));
  return resolve;
}

/** Starts a run that stays at 1 of 2 until the returned function is called. */
async function startBlockedRun(page, admin, model, server) {
  const releaseCalls = await blockEnglishCalls(model, server);
  await openAs(page, admin, (await createCycle([KOREAN, ENGLISH])).path);
  await getButton(page, "Start analysis").click();
  await expect(getRunPanel(page)).toContainText("1 of 2");
  return releaseCalls;
}

test("a run shows its progress, and can be paused and resumed", async ({ page, admin, model, server }) => {
  const releaseCalls = await startBlockedRun(page, admin, model, server);
  await expect(page.getByText(/About \d+ s left/)).toBeVisible();
  await getButton(page, "Pause").click();
  await expect(getRunPanel(page).getByRole("heading")).toHaveText("Paused");
  await expectAccessible(page);
  await getButton(page, "Resume").click();
  await expect(getRunPanel(page).getByRole("heading")).toHaveText("Analysing");
  releaseCalls();
  await expect(getRunPanel(page)).toContainText("2 by the model");
});

test("a cancelled run can be started again", async ({ page, admin, model, server }) => {
  const releaseCalls = await startBlockedRun(page, admin, model, server);
  await getButton(page, "Cancel run").click();
  await getButton(page.getByRole("dialog"), "Cancel run").click();
  await expect(getRunPanel(page)).toContainText("1 applicant is ready to analyse");
  await getButton(page, "Start analysis").click();
  await expect(getRunPanel(page).getByRole("heading")).toHaveText("Analysing");
  releaseCalls();
  await expect(getRunPanel(page)).toContainText("2 by the model");
});

test("an applicant with failed parts can be retried", async ({ page, admin, model }) => {
  model.script = failEnglishEvidence;
  const cycle = await analyzeCycle(admin, await createCycle([KOREAN, ENGLISH]));
  await openAs(page, admin, cycle.path);
  await expect(getRunPanel(page)).toContainText("1 with failed parts");
  model.script = () => {};
  await getButton(page, "Retry 1 failed").click();
  await expect(getRunPanel(page)).toContainText("2 by the model");
});

test("an essay is readable during the run, and its result appears without a reload", async ({
  page,
  admin,
  model,
  server,
}) => {
  const releaseCalls = await blockEnglishCalls(model, server, failEnglishEvidence);
  const answerWithMarkup = { question: "Anything else?", text: "I wrote <b>bold</b> tags in the depot handbook." };
  const cycle = await createCycle([KOREAN, { ...ENGLISH, answers: [...ENGLISH.answers, answerWithMarkup] }]);
  await startRun(admin, cycle.id);
  await openAs(page, admin, cycle.applicantPaths[0]);
  await expect(page.getByText("Model · verified")).toHaveCount(2);

  await getLink(page, /Next applicant/).click();
  await expect(page.getByText("Being analysed")).toBeVisible();
  await expect(page.getByRole("region", { name: "Essay" })).toContainText("<b>bold</b>");
  releaseCalls();
  await getTab(page, "Evidence").click();
  await expect(page.getByText("The model could not finish this part")).toHaveCount(8);
});
