import { expect, test } from "vitest";
import { runMitjul } from "#testing/mitjul-process";
import { startScriptedModel } from "#testing/scripted-model";
import { createTempDirectory } from "#testing/temp-directory";

async function runCheck(what, lines, env) {
  using directory = createTempDirectory();
  const { stdout, ...rest } = await runMitjul(
    ["check", what, directory.write("in.jsonl", lines.map((line) => JSON.stringify(line)).join("\r\n"))],
    env,
  );
  return {
    ...rest,
    verdicts: stdout
      .split("\n")
      .filter(Boolean)
      .map((line) => JSON.parse(line)),
  };
}

const source = "I cut waiting times by 15% at the depot.";
const claims = [
  { source, claim: "The applicant cut waiting times by 15%." },
  { source, claim: "The applicant cut waiting times by 51%." },
];
const questions = [{ text: "Are you married?" }, { text: "Who waits for you in the evening?" }];

test("without a model, the rule-based checks print one verdict per line", async () => {
  expect((await runCheck("claims", claims)).verdicts).toEqual([
    { supported: true, reasons: [] },
    { supported: false, reasons: [expect.stringContaining("51")] },
  ]);
  expect((await runCheck("questions", questions)).verdicts).toEqual([
    { allowed: false, category: "marriage" },
    { allowed: true, category: null },
  ]);
});

test("the model checks lines that pass the rules, and an empty reply does not count as a pass", async () => {
  using model = await startScriptedModel(({ stage }, reply) => {
    reply.A = stage === "screen" ? "marriage" : { verdict: "wrong-attribution", reason: "the team" };
  });
  const env = { LLM_BASE_URL: model.url };
  expect((await runCheck("claims", claims, env)).verdicts[0]).toEqual({
    supported: false,
    reasons: ["wrong-attribution: the team"],
  });
  expect((await runCheck("questions", questions, env)).verdicts[1]).toEqual({ allowed: false, category: "marriage" });
  expect(model.calls).toHaveLength(2);
  model.script = ({ stage }) => stage !== "probe" && { content: null };
  expect(await runCheck("claims", claims, env)).toMatchObject({
    code: 1,
    verdicts: [{ supported: false, unchecked: true }, {}],
  });
});

test("an invalid line is reported by number, and no verdict is printed", async () => {
  expect(await runCheck("questions", [questions[0], { question: "?" }])).toMatchObject({
    code: 1,
    verdicts: [],
    stderr: expect.stringContaining("Line 2"),
  });
});
