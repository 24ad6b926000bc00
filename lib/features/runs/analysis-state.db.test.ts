import { expect, test, vi } from "vitest";
import { listCycles } from "#lib/features/cycles/list-cycles";
import { db } from "#lib/platform/db/client";
import { ENGLISH, KOREAN } from "#testing/applicants";
import { createActor } from "#testing/review-fixture";
import { createRunFixture, redefineFirstCompetency } from "#testing/run-fixture";
import { getAnalysisState, listRunNotes } from "./analysis-state.ts";
import { cancelRun, pauseRun, resumeRun } from "./control-run.ts";
import { getProgress } from "./get-progress.ts";
import { getRun } from "./get-run.ts";
import { registerWorker } from "./presence.ts";
import { recordWorkerActivity } from "./run-activity.ts";

const APPLICATIONS = [ENGLISH, KOREAN].map((application) => ({ ...application, company: "A" }));
const recruiter = await createActor("recruiter", ["A"]);
const MODEL = { server: { inFlightCount: 0, setExternalInFlightCount() {} } };

async function startPresence(model) {
  const presence = registerWorker(model);
  await presence.reportLoad(0);
  return presence;
}
const disconnectModel = () => vi.stubEnv("LLM_BASE_URL", "");
const updateApplicants = (ids, data) => db.applicant.updateMany({ where: { id: { in: ids } }, data });
const failEnglishEvidence = ({ stage, prompt }) => stage === "evidence" && prompt.includes("depot") && { status: 500 };

const CASES = [
  ["ready", "a new cycle", () => {}],
  ["running", "an active run", ({ runJobs }) => runJobs({ jobCount: 1 })],
  [
    "paused",
    "a paused run",
    ({ runJobs, admin, cycleId }) => runJobs({ jobCount: 1 }).then(() => pauseRun(admin, cycleId)),
  ],
  [
    "waiting",
    "an outage",
    async ({ runJobs }) =>
      db.run.update({ where: { id: await runJobs({ jobCount: 0 }) }, data: { problem: "unreachable" } }),
  ],
  ["finished", "a complete run", ({ runJobs }) => runJobs()],
  [
    "tried",
    "a trial that left an applicant",
    async ({ runJobs, ids }) => {
      await runJobs({ trial: true });
      await updateApplicants([ids[1]], { outcome: null });
    },
  ],
  [
    "ready",
    "a cancelled first run",
    ({ runJobs, admin, cycleId }) => runJobs({ jobCount: 1 }).then(() => cancelRun(admin, cycleId)),
  ],
  [
    "outdated",
    "a cancelled re-run for a new talent model",
    async ({ runJobs, editTalent, admin, cycleId }) => {
      await runJobs();
      await editTalent(redefineFirstCompetency);
      await runJobs({ jobCount: 1 });
      await cancelRun(admin, cycleId);
      expect((await getProgress(admin, cycleId)).outdatedCount).toBe(1);
    },
  ],
  [
    "outdated",
    "a retry of the failed applicants only, after an edit",
    async ({ runJobs, editTalent, server }) => {
      server.script = failEnglishEvidence;
      await runJobs();
      server.script = () => {};
      await editTalent(redefineFirstCompetency);
      await runJobs({ failedOnly: true });
    },
  ],
  [
    "outdated",
    "an edit that no connected model can apply",
    async ({ runJobs, editTalent }) => {
      await runJobs();
      await editTalent(redefineFirstCompetency);
      disconnectModel();
    },
  ],
  [
    "finished",
    "an edit of only a rating anchor and a competency name",
    async ({ runJobs, editTalent, admin, cycleId }) => {
      await runJobs();
      await editTalent(({ competencies: [first] }) => {
        first.anchors.en[0] = "Gives no example.";
        first.name.en = "Speaking";
      });
      expect((await getProgress(admin, cycleId)).runnableCount).toBe(0);
    },
  ],
  [
    "unscreened",
    "newly approved criteria",
    ({ runJobs, ids }) => runJobs().then(() => updateApplicants(ids, { awaitsScreening: true })),
  ],
  [
    "cancelled",
    "a cancelled update of extracts",
    async ({ runJobs, server, admin, cycleId }) => {
      disconnectModel();
      await runJobs();
      vi.stubEnv("LLM_BASE_URL", server.url);
      await runJobs({ jobCount: 1 });
      await cancelRun(admin, cycleId);
    },
  ],
  [
    "failed",
    "a run with a failed part",
    async ({ runJobs, server, admin, cycleId }) => {
      server.script = failEnglishEvidence;
      await runJobs();
      expect((await listCycles(admin)).find(({ id }) => id === cycleId)).toMatchObject({ ready: 2, failedCount: 1 });
    },
  ],
  [
    "blocked",
    "a run that skipped a misaligned applicant",
    ({ runJobs, ids }) => updateApplicants([ids[0]], { alignmentBlocked: true }).then(() => runJobs()),
  ],
  ["empty", "opt-outs of every applicant", ({ ids }) => updateApplicants(ids, { optedOut: true })],
];

test.each(CASES)("the state is %s after %s, for every role", async (state, _description, arrange) => {
  using fixture = await createRunFixture(APPLICATIONS);
  await using _presence = await startPresence(MODEL);
  await arrange(fixture);
  for (const actor of [fixture.admin, recruiter])
    expect(getAnalysisState(await getProgress(actor, fixture.cycleId))).toBe(state);
});

test("the notes account for the applicants that the heading omits", async () => {
  using fixture = await createRunFixture(APPLICATIONS);
  const { admin, cycleId, ids } = fixture;
  await fixture.runJobs();
  await fixture.editTalent(redefineFirstCompetency);
  await fixture.runJobs({ jobCount: 1 });
  await cancelRun(admin, cycleId);
  await updateApplicants([ids[0]], { awaitsScreening: true });
  expect(listRunNotes(await getProgress(admin, cycleId))).toEqual([["alsoUpdates", 1]]);
  disconnectModel();
  expect(listRunNotes(await getProgress(admin, cycleId))).toEqual([
    ["requiresModel", 1],
    ["screensWithoutModel", 1],
  ]);
});

test("a run waits, with its cause, while no worker can process it", async () => {
  using fixture = await createRunFixture(APPLICATIONS);
  const runId = await fixture.runJobs({ jobCount: 1 });
  async function expectProblem(problem) {
    const progress = await getProgress(fixture.admin, fixture.cycleId);
    expect([getAnalysisState(progress), progress.run]).toMatchObject(["waiting", { problem, secondsLeft: undefined }]);
    expect((await getRun(fixture.admin, runId)).blockedBy).toBe(problem);
  }
  await expectProblem("noWorker");
  disconnectModel();
  await expectProblem("noModel");
  vi.stubEnv("LLM_BASE_URL", fixture.server.url);
  await using _presence = await startPresence(undefined);
  await expectProblem("noModel");
});

test("the rate excludes pauses, outages and time without a worker", async () => {
  using fixture = await createRunFixture(APPLICATIONS);
  const { admin, cycleId } = fixture;
  const where = { id: await fixture.runJobs({ jobCount: 1 }) };
  const readRate = async () => (await getProgress(admin, cycleId)).cost.applicantsPerHour;
  const simulateDelay = (seconds, data) =>
    db.run.update({ where, data: { activeAt: new Date(Date.now() - seconds * 1000), ...data } });
  await pauseRun(admin, cycleId);
  await simulateDelay(5, { activeSeconds: 36, createdAt: new Date(0) });
  expect(await readRate()).toBe(100);
  await resumeRun(admin, cycleId);
  for (const [seconds, problem] of [
    [5, "unreachable"],
    [3600, null],
  ]) {
    await simulateDelay(seconds, { problem });
    await recordWorkerActivity(true);
  }
  await simulateDelay(5);
  await recordWorkerActivity(false);
  expect(await readRate()).toBe(100);

  await simulateDelay(4);
  await recordWorkerActivity(true);
  expect(await readRate()).toBeLessThanOrEqual(90);
});
