import { buffer } from "node:stream/consumers";
import { exportPreferences } from "#lib/features/quality/export-preferences";
import { getLabelTask, saveLabelAnswer } from "#lib/features/quality/labels";
import { addAnnotation } from "#lib/features/review/annotate";
import { getReading } from "#lib/features/review/get-reading";
import { createTestModel } from "./analyze.ts";
import { ENGLISH } from "./applicants.ts";
import { createReviewFixture, DOCUMENTS } from "./review-fixture.ts";
import { startScriptedModel } from "./scripted-model.ts";

const isRedraft = ({ task }) => task.includes("was refused");

/**
 * Adds an invented number to the first answer's first draft, fails verification of the second's, and adds a prohibited
 * probe.
 */
function injectModelErrors(call, reply) {
  if (call.stage === "summary" && !isRedraft(call)) {
    if (reply.answer1) reply.answer1.sentences[0].rest = "sent 777 zeppelins from the depot.";
    if (reply.answer2)
      reply.answer2.sentences[0].rest = "says that the drivers and planners bickered about break times.";
  }
  if (call.stage === "verify")
    for (const { key, line } of call.items)
      if (line.includes("bickered")) reply[key] = { verdict: "unsupported-claim", reason: "Too strong." };
  if (call.stage === "evidence" && call.task.includes("Explains things")) reply.communication = [];
  if (call.stage === "questions" && reply.delivery) reply.delivery.probes.push("Are you married?");
}

/** Creates a cycle analysed by a scripted model, with functions to annotate, label and export its results. */
export async function createQualityFixture(applications = [{ ...ENGLISH, company: "A" }]) {
  const server = await startScriptedModel(injectModelErrors);
  const team = await createReviewFixture(applications, createTestModel(server.url));
  async function annotateResult(annotation, id = team.ids[0]) {
    const { revisionId, resultId } = await getReading(team.admin, id, DOCUMENTS);
    await addAnnotation(team.admin, { revisionId, resultId, ...annotation });
  }
  /** Answers every label in the queue, and returns the tasks. */
  async function answerAllLabels(actor, getTruth) {
    const tasks = [];
    for (let task = await getLabelTask(actor, team.cycleId); task; task = await getLabelTask(actor, team.cycleId)) {
      tasks.push(task);
      await saveLabelAnswer(actor, { id: task.id, truth: getTruth(task.subject) });
    }
    return tasks;
  }
  const exportPairs = async () =>
    String(await buffer(await exportPreferences(team.admin, team.cycleId)))
      .split("\n")
      .filter(Boolean)
      .map((line) => JSON.parse(line));
  return {
    ...team,
    server,
    annotateResult,
    answerAllLabels,
    exportPairs,
    [Symbol.dispose]: server.close,
  };
}

/** A label answer for each kind of subject. Null skips the item. */
export const TRUTHS = { claim: true, coverage: true, evidence: [2], keywords: null };
