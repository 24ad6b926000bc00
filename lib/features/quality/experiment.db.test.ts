import { expect, test } from "vitest";
import { eraseApplicant, eraseCycle } from "#lib/features/erasure/erase";
import { setOptOut } from "#lib/features/opt-out/opt-out";
import { db } from "#lib/platform/db/client";
import { ENGLISH, KOREAN } from "#testing/applicants";
import { findTablesContaining } from "#testing/find-marker";
import { runMitjul } from "#testing/mitjul-process";
import { createQualityFixture, TRUTHS } from "#testing/quality-fixture";
import { createTempDirectory } from "#testing/temp-directory";
import { createDataset, listDatasets } from "./datasets.ts";
import { createLabelSample } from "./label-sample.ts";

test("eval compares two configurations, gates on a metric and changes no result; erasure deletes its data", async () => {
  using team = await createQualityFixture([ENGLISH, KOREAN, { ...KOREAN, id: "T-3" }]);
  using directory = createTempDirectory();
  const { admin, cycleId, ids, server } = team;
  await createLabelSample(admin, cycleId);
  await team.answerAllLabels(admin, ({ kind }) => TRUTHS[kind]);
  await createDataset(admin, { cycleId, name: "Three", size: 9 });
  await expect(createDataset(admin, { cycleId, name: "Three", size: 1 })).rejects.toMatchObject({
    code: "datasetExists",
  });
  await setOptOut(admin, { cycleId, codes: ["T-3"], optedOut: true });

  const configPath = directory.write(
    "bare.json",
    `\ufeff${JSON.stringify({ verify: false, prompts: { evidence: "Task: point." } })}`,
  );
  const env = { DATABASE_URL: process.env.DATABASE_URL, LLM_BASE_URL: server.url };
  const evaluate = (...args) => runMitjul(["eval", ...args], env);
  const countStoredRows = () => Promise.all([db.result.count(), db.call.count()]);
  const before = await countStoredRows();
  const { code, stdout } = await evaluate(
    "Three",
    configPath,
    "--json",
    "--max",
    "fabrication=0",
    "--min",
    "consistency=0.1",
  );
  const {
    arms: [checked, unchecked],
    ...report
  } = JSON.parse(stdout);
  expect(code).toBe(1);
  expect(report).toMatchObject({
    applicants: 2,
    repeats: 2,
    judge: "scripted",
    gates: [{ met: true }, { figure: "fabrication", met: false }],
  });
  expect(checked.figures).toMatchObject({
    fabrication: { value: 0 },
    consistency: { value: 1 },
    evidenceStability: { value: 1 },
    evidenceAgreement: { count: expect.any(Number) },
    verifierAgreement: { count: expect.any(Number) },
  });
  // Skipped items are not ground truth.
  expect(checked.figures.keywordAgreement).toBeUndefined();
  expect(unchecked.figures.consistency.value).toBeLessThan(1);
  expect(unchecked.figures.outputTokens.value).toBeLessThan(checked.figures.outputTokens.value);
  expect(unchecked.prompts).not.toBe(checked.prompts);
  expect(server.getCalls("evidence").filter(({ task }) => task.includes("Task: point."))).toHaveLength(4);
  expect(await countStoredRows()).toEqual(before);
  expect(await db.experimentCall.count({ where: { applicantId: ids[2] } })).toBe(0);
  expect((await listDatasets(admin, cycleId))[0]).toMatchObject({
    items: [{ externalId: "T-1" }, { externalId: "T-2" }],
    experiments: [{ report }],
  });

  await eraseApplicant(admin, { id: ids[0], confirmation: "T-1" });
  expect(await findTablesContaining(env.DATABASE_URL, ids[0])).toEqual(["AuditEvent"]);
  expect(await db.datasetItem.count({ where: { dataset: { cycleId } } })).toBe(2);
  await eraseCycle(admin, { id: cycleId, confirmation: "Test" });
  expect(await findTablesContaining(env.DATABASE_URL, cycleId)).toEqual(["AuditEvent"]);
}, 120_000);

test("eval resumes after an outage without repeating a call, and reports invalid input", async () => {
  using team = await createQualityFixture();
  using directory = createTempDirectory();
  const { admin, cycleId, server } = team;
  await createDataset(admin, { cycleId, name: "One", size: 1 });
  const env = { DATABASE_URL: process.env.DATABASE_URL, LLM_BASE_URL: server.url };
  const evaluate = (content, ...args) =>
    runMitjul(
      [
        "eval",
        "One",
        directory.write("other.json", content),
        "--engines",
        "summary",
        "--repeats",
        "1",
        "--wait",
        "0",
        ...args,
      ],
      env,
    );

  server.calls.length = 0;
  server.script = ({ stage }) =>
    ["quiz", "probe"].includes(stage) && server.getCalls("summary").length > 0 && { status: 503 };
  expect((await evaluate("{}")).code).toBe(1);
  server.script = () => {};
  const resumed = await evaluate("{}");
  expect(resumed).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/Judged by scripted.*\n +consistency +100%, n=6 +100%/),
  });
  expect(server.calls.map(({ stage }) => stage).filter((stage) => stage !== "quiz")).toEqual([
    "summary",
    "verify",
    "quiz-answer",
  ]);

  const failures = await Promise.all([
    evaluate('{"prompts":{"summary":"{{mood}}"}}'),
    evaluate('{"prompts":{"summary":"{{mood}}"}}', "--min", "charm=1"),
    evaluate('{"prompts":{"summary":"{{mood}}"}}', "--max", "fallback=10"),
  ]);
  expect(failures.map(({ stderr }) => stderr)).toEqual([
    expect.stringContaining("has no {{mood}}"),
    expect.stringContaining("--min: must name one of"),
    expect.stringContaining("--max: a share runs from 0 to 1"),
  ]);
}, 120_000);
