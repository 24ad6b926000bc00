import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import getPort from "get-port";
import { expect, test } from "vitest";
import { ENGLISH, KOREAN, readSampleWithRotatedAnswers } from "#testing/applicants";
import { runMitjul, spawnMitjul } from "#testing/mitjul-process";
import { expectResultInvariants } from "#testing/result-invariants";
import { startScriptedModel } from "#testing/scripted-model";
import { createTempDirectory, toAnswerRows } from "#testing/temp-directory";

function createJob(applications = [ENGLISH, KOREAN]) {
  const directory = createTempDirectory();
  const [table, out] = [directory.write("table.csv", toAnswerRows(applications)), join(directory.path, "out")];
  const listResultFiles = () => readdirSync(out).filter((name) => name.endsWith(".json"));
  const readResult = (name) => JSON.parse(readFileSync(join(out, `${name}.json`), "utf8"));
  return { ...directory, table, args: ["analyze", table, "--out", out], listResultFiles, readResult };
}

test("without a model no request is sent, even with OPENAI_* and LANGSMITH_* set", async () => {
  using job = createJob();
  let requestCount = 0;
  await using server = createServer((_request, response) => response.end(String(++requestCount))).listen(
    0,
    "127.0.0.1",
  );
  await once(server, "listening");
  const url = `http://127.0.0.1:${server.address().port}`;
  const env = {
    OPENAI_BASE_URL: url,
    OPENAI_API_KEY: "k",
    LANGSMITH_TRACING: "true",
    LANGCHAIN_TRACING_V2: "true",
    LANGSMITH_ENDPOINT: url,
    LANGSMITH_API_KEY: "k",
  };
  expect(await runMitjul(job.args, env)).toMatchObject({
    code: 0,
    stdout: "",
    stderr: expect.stringContaining("2/2 applicants"),
  });
  expect(requestCount).toBe(0);
  expectResultInvariants(job.readResult("T-2"));
});

test("ids become safe, distinct file names", async () => {
  using job = createJob(["../x", "a", "A", ".journal"].map((id) => ({ ...ENGLISH, id })));
  await runMitjul(job.args);
  expect(job.listResultFiles().sort()).toEqual([
    "%2E.%2Fx.json",
    "%2Ejournal.json",
    expect.stringMatching(/^A~\w+\.json$/),
    "a.json",
  ]);
});

test("resumes after SIGKILL without repeating journalled calls, and a later run without a model keeps the results", async () => {
  using job = createJob();
  using model = await startScriptedModel(({ stage }) => void (stage === "screen" && first.child.kill("SIGKILL")));
  const env = { LLM_BASE_URL: model.url, LLM_CONCURRENCY: "1" };
  const first = spawnMitjul(job.args, env);
  await first.ended;
  expect(job.listResultFiles()).toEqual([]);

  model.script = () => {};
  expect((await runMitjul(job.args, env)).code).toBe(0);
  expect(model.getCalls("summary")).toHaveLength(2);
  await runMitjul(job.args);
  expect(job.readResult("T-1").summary.overall.origin).toBe("model");
});

test("one applicant's failure is reported by id and does not stop the others", async () => {
  using job = createJob();
  using model = await startScriptedModel(({ prompt }) => prompt.includes("depot") && { status: 500, error: prompt });
  const { code, stderr } = await runMitjul(job.args, { LLM_BASE_URL: model.url });
  expect([code, job.readResult("T-1").summary.overall.status, job.readResult("T-2").summary.overall.status]).toEqual([
    1,
    "failed",
    "ok",
  ]);
  expect(stderr).toContain("T-1");
  expect(stderr).not.toContain("depot");
});

test("a model server outage ends the command with an error and no extracts", async () => {
  using job = createJob();
  const env = { LLM_BASE_URL: `http://127.0.0.1:${await getPort({ host: "127.0.0.1" })}/v1`, LLM_MODEL: "m" };
  expect(await runMitjul([...job.args, "--wait", "0.2"], env)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("not answering"),
  });
  expect(job.listResultFiles()).toEqual([]);
});

test("inspect prints the stored text, a line for each applicant", async () => {
  using job = createJob();
  const lines = (await runMitjul(["inspect", job.table, "--json"])).stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  expect(lines).toMatchObject([
    { id: "T-1", answers: ENGLISH.answers },
    { id: "T-2", role: "물류", flags: [{ kind: "blank", answer: 1 }] },
  ]);
});

test.each([
  [["inspect", "missing.csv"], {}, "missing.csv could not be read"],
  [["analyze", "x.csv", "--out", "x"], { LLM_ITEMS_PER_CALL: "0" }, "LLM_ITEMS_PER_CALL"],
])("%j fails with its cause", async (args, env, cause) => {
  expect(await runMitjul(args, env)).toMatchObject({ code: 1, stdout: "", stderr: expect.stringContaining(cause) });
});

test("a misaligned applicant is reported and skipped until --confirm-alignment is passed", async () => {
  using job = createJob(await readSampleWithRotatedAnswers());
  using model = await startScriptedModel();
  const env = { LLM_BASE_URL: model.url };
  expect(await runMitjul(job.args, env)).toMatchObject({ code: 1, stderr: expect.stringContaining("(1): 예시-001.") });
  expect([job.listResultFiles().length, model.getCalls("evidence").length]).toEqual([19, 19]);
  expect((await runMitjul([...job.args, "--confirm-alignment"], env)).code).toBe(0);
  expect(job.readResult("예시-001").flags[0].kind).toBe("misaligned");
});
