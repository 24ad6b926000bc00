// Checks the result invariants against the model at LLM_BASE_URL. LIVE_FILE optionally names an input table.

import { beforeAll, expect, test } from "vitest";
import { createEssayView } from "#engines/essay/essay";
import { createMaskedRevision } from "#engines/masking/masker";
import { createMemoryJournal } from "#engines/model/journal";
import { listParts } from "#engines/result/part";
import { buildResult } from "#engines/result/result";
import { defaultTalentModel } from "#engines/talent/talent-model";
import { readApplications } from "#lib/core/intake/read-applications";
import { UsageSummary } from "#lib/features/analyze/usage-summary";
import { connectModel } from "#lib/platform/model/connect-model";
import { readSettings } from "#lib/platform/settings/settings";
import { ENGLISH } from "#testing/applicants";
import { expectResultInvariants } from "#testing/result-invariants";
import { analyzeApplicant } from "./analyze-applicant.ts";

const model = connectModel(readSettings(), { outageTimeoutMs: 60_000 });
// The built-in applicant's role has two competencies, so that a small model finishes in minutes on a CPU.
const talent = {
  ...defaultTalentModel,
  roles: [{ title: ENGLISH.role, competencies: ["problem-solving", "collaboration"] }],
};
const runs = [];

beforeAll(async () => {
  if (!model) throw new Error("Set LLM_BASE_URL to a running model server.");
  const usage = new UsageSummary();
  for (const application of process.env.LIVE_FILE ? await readApplications(process.env.LIVE_FILE) : [ENGLISH]) {
    const [revision, journal] = [createMaskedRevision(application), createMemoryJournal()];
    const analysis = await analyzeApplicant(revision, { talent, model, journal });
    const result = buildResult(application.id, createEssayView(revision, "masked"), analysis);
    runs.push({ revision, journal, analysis, result });
    usage.addApplicant(application.id, result);
    for (const call of journal.calls) usage.addCall(call);
  }
  process.stderr.write(`${await model.server.resolveModelName()}\n${usage.format()}\n`);
});

test("every quote, citation and question satisfies the result invariants", () => {
  for (const { result } of runs) expectResultInvariants(result, talent);
});

test("all three reading stages get complete replies, and some drafts are accepted", () => {
  for (const { journal, result } of runs) {
    const stages = journal.calls.filter(({ outcome }) => outcome === "complete").map(({ stage }) => stage);
    expect(stages).toEqual(expect.arrayContaining(["summary", "evidence", "questions"]));
    expect(listParts(result).some(({ origin, status }) => origin === "model" && status === "ok")).toBe(true);
  }
});

test("all model-written text was sent to a separate judge call", () => {
  for (const { journal, result } of runs) {
    const getTasksSentTo = (stage) =>
      journal.calls
        .filter((call) => call.stage === stage)
        .map(({ input }) => input.task)
        .join()
        .replace(/[^\p{L}]/gu, "");
    const filterModelParts = (parts) => parts.filter((part) => part?.origin === "model" && part.status === "ok");
    const summaries = filterModelParts([result.summary.overall, ...result.summary.answers]).flatMap(({ sentences }) =>
      sentences.map(({ text }) => text),
    );
    const sets = filterModelParts(result.questions);
    for (const text of [...summaries, ...sets.flatMap(({ expected }) => expected ?? [])])
      expect(getTasksSentTo("verify")).toContain(text.replace(/[^\p{L}]/gu, ""));
    for (const text of sets.flatMap(({ main, probes, followups }) => [main, ...probes, ...followups]))
      expect(getTasksSentTo("screen")).toContain(text.replace(/[^\p{L}]/gu, ""));
  }
});

test("a second run sends no journalled call again, and keeps every finished part", {
  timeout: 60 * 60_000,
}, async () => {
  for (const { revision, journal, analysis } of runs) {
    const secondAnalysis = await analyzeApplicant(revision, { talent, model, journal });
    expect(new Set(journal.calls.map(({ key }) => key)).size).toBe(journal.calls.length);
    expect(secondAnalysis.evidence).toEqual(
      expect.arrayContaining(analysis.evidence.filter(({ status }) => status === "ok")),
    );
    if (listParts(analysis).every(({ status }) => status === "ok")) expect(secondAnalysis).toEqual(analysis);
  }
});
