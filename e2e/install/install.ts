import { execFile } from "node:child_process";
import {
  chmodSync,
  chownSync,
  existsSync,
  globSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  writeFileSync,
} from "node:fs";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { expect } from "@playwright/test";
import getPort from "get-port";
import { makePdf } from "#testing/documents";
import { makeHwpDocument } from "#testing/hwp";
import { startScriptedModel } from "#testing/scripted-model";
import { createFirstAdmin } from "../support/actions.ts";
import { test } from "../support/isolated-server.ts";
import { getButton, getHighlights } from "../support/locators.ts";

const runCommand = promisify(execFile);
const CHECKOUT = join(import.meta.dirname, "../..");
const SAMPLE = readFileSync(join(CHECKOUT, "public/samples/invented-english.csv"));
const APPLICANT_COUNT = 10;
const NOBODY = { uid: 65534, gid: 65534 };
// Removes the PATH entries and variables that `npm run` adds, so that npm's defaults are tested.
const PATH = process.env.PATH.split(delimiter)
  .filter((directory) => !directory.includes("node_modules"))
  .join(delimiter);
const NPM_RUN_VARIABLES = /^npm_(?!config_)|^npm_config_(?:ignore_scripts|local_prefix)$/;
const npmEnv = Object.fromEntries(Object.entries(process.env).filter(([name]) => !NPM_RUN_VARIABLES.test(name)));
const runNpm = (cwd, ...args) => runCommand("npm", [...args, "--prefer-offline"], { cwd, env: { ...npmEnv, PATH } });

function createDirectory(parent, name, owner) {
  const path = join(parent, name);
  mkdirSync(path);
  if (owner) chownSync(path, owner.uid, owner.gid);
  return path;
}

/** Returns a user with an empty `home`, whose `runMitjul` runs `bin` in a `cwd` that contains table.csv. */
function createShellUser(parent, bin, owner) {
  const [home, cwd] = [createDirectory(parent, "my home", owner), createDirectory(parent, "desk", owner)];
  writeFileSync(join(cwd, "table.csv"), SAMPLE);
  const children = [];
  return {
    home,
    cwd,
    runMitjul(args, env) {
      const execution = runCommand(bin, args, { cwd, env: { PATH, HOME: home, ...env }, ...owner });
      children.push(execution.child);
      return Object.assign(
        execution.then(
          (output) => ({ code: 0, ...output }),
          (failure) => failure,
        ),
        { child: execution.child },
      );
    },
    [Symbol.dispose]() {
      for (const child of children) child.kill();
    },
  };
}

async function expectAnalyzeWorks({ runMitjul, cwd }) {
  const outputDirectories = ["first", "second"];
  const executions = await Promise.all(
    outputDirectories.map((outputDirectory) => runMitjul(["analyze", "table.csv", "--out", outputDirectory])),
  );
  for (const execution of executions)
    expect(execution).toMatchObject({ code: 0, stderr: expect.not.stringContaining("Building") });
  for (const outputDirectory of outputDirectories) {
    const files = readdirSync(join(cwd, outputDirectory)).filter((name) => name.endsWith(".json"));
    const results = files.map((name) => JSON.parse(readFileSync(join(cwd, outputDirectory, name), "utf8")));
    expect(results).toHaveLength(APPLICANT_COUNT);
    const [{ answers, evidence }] = results;
    const [{ answer, span, quote }] = evidence.flatMap(({ quotes }) => quotes);
    expect(answers[answer].text.slice(...span)).toBe(quote);
  }
  expect(await runMitjul(["analyze", "missing.csv", "--out", "none"])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining(join("desk", "missing.csv")),
  });
}

/** The model test reads both golden sets and both samples from the package. */
async function expectModelTestWorks({ runMitjul }) {
  using model = await startScriptedModel();
  expect(await runMitjul(["test-model"], { LLM_BASE_URL: model.url })).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("Estimated time for 25,000 applicants"),
  });
}

/** Both readers load WebAssembly from a dependency, in a child process. */
async function expectReadersWork({ runMitjul, cwd }) {
  const lines = ["Jane Doe", "Built the billing platform."];
  for (const [name, bytes] of [
    ["cv.pdf", makePdf([lines])],
    ["cv.hwp", makeHwpDocument(lines).exportHwp()],
  ]) {
    writeFileSync(join(cwd, name), bytes);
    expect(await runMitjul(["inspect", name, "--masked"])).toMatchObject({
      code: 0,
      stdout: expect.stringContaining(lines[1]),
    });
  }
}

async function expectServeWorks({ runMitjul, home }, page) {
  const port = await getPort({ host: "127.0.0.1" });
  writeFileSync(join(home, ".mitjul/.env"), `PORT=${port}\n`);
  const [serving, preparing] = [runMitjul(["serve"]), runMitjul(["prepare"])];
  const setupLink = await Promise.race([
    new Promise((resolve) =>
      createInterface(serving.child.stdout).on("line", (line) => line.includes("token=") && resolve(line)),
    ),
    serving.then(({ stderr }) => stderr),
  ]);
  expect(setupLink).toMatch(new RegExp(`^http://127.0.0.1:${port}/`));
  expect(await preparing).toMatchObject({ code: 0 });

  await createFirstAdmin(page, setupLink);
  await getButton(page, "Load the English sample").click();
  await getButton(page, "Start without a model").click();
  await expect(page.getByRole("cell").getByText("Extracted", { exact: true })).toHaveCount(APPLICANT_COUNT - 2);
  // A Korean particle loads the morphological analyzer's files from the installed package.
  const searchResponse = await page.request.get(`${page.url().split("?")[0]}?q=${encodeURIComponent("team도")}`);
  expect(await searchResponse.text()).toMatch(/<mark[^>]*>team</i);
  await page.getByRole("cell").getByRole("link").last().click();
  const quote = page.locator("q").last();
  await quote.click();
  const highlight = getHighlights(page);
  await expect(highlight).toHaveText(await quote.textContent());
  await expect(highlight).toBeInViewport();
  // The background is transparent if the stylesheet is missing.
  await expect(highlight).not.toHaveCSS("background-color", "rgba(0, 0, 0, 0)");

  serving.child.kill("SIGTERM");
  expect(await serving).toMatchObject({ code: 0 });
  expect(readdirSync(join(home, ".mitjul/.data/postgres"))).not.toContain("postmaster.pid");
}

test("a tarball installs into a project, and its data survives upgrades", async ({ page, tempDirectory }) => {
  const { stdout } = await runNpm(CHECKOUT, "pack", "--json", "--pack-destination", tempDirectory.path);
  const [packed] = Object.values(JSON.parse(stdout));
  const excludedPaths = /\.(?:test|spec)\.ts$|^(?:bench|e2e|testing)\/|(?:^|\/)(?:\.|generated\/)/;
  expect(packed.files.filter(({ path }) => excludedPaths.test(path))).toEqual([]);
  const project = createDirectory(tempDirectory.path, "my project");
  await runNpm(project, "install", "--prefix", ".", `../${packed.filename}`);

  using user = createShellUser(tempDirectory.path, join(project, "node_modules/.bin/mitjul"));
  await expectAnalyzeWorks(user);
  await expectReadersWork(user);
  await expectModelTestWorks(user);
  await expectServeWorks(user, page);

  await runCommand("tar", ["-xzf", packed.filename], { cwd: tempDirectory.path });
  for (const version of ["98.0.0", "99.0.0"]) {
    await runNpm(join(tempDirectory.path, "package"), "pkg", "set", `version=${version}`);
    await runNpm(tempDirectory.path, "pack", "./package");
    await runNpm(project, "install", `../mitjul-${version}.tgz`);
    expect(await user.runMitjul(["--version"])).toMatchObject({ stdout: `${version}\n` });
  }
  expect(globSync(".mitjul/copies/*/*", { cwd: user.home })).toHaveLength(2);
  expect(await user.runMitjul(["backup", "backup.zip"])).toMatchObject({ code: 0 });
  expect(await user.runMitjul(["restore", "backup.zip"], { MITJUL_DATA_DIR: "restored" })).toMatchObject({ code: 0 });
  expect(existsSync(join(user.cwd, "restored/postgres"))).toBe(true);

  for (const MITJUL_HOME of [join(project, "node_modules/home"), "table.csv"])
    expect(await user.runMitjul(["serve"], { MITJUL_HOME })).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("MITJUL_HOME must"),
    });
});

test("a git URL installs globally without install scripts, and runs read-only as a non-root user", async ({
  page,
  tempDirectory,
}) => {
  // Commits the working tree, uncommitted changes included, to a temporary repository.
  const repository = join(tempDirectory.path, "mitjul.git");
  const runGit = (...args) =>
    runCommand("git", ["--git-dir", repository, "--work-tree", ".", ...args], { cwd: CHECKOUT });
  await runCommand("git", ["init", "--bare", repository]);
  await runGit("add", "--all");
  await runGit("-c", "user.name=Test", "-c", "user.email=test@example.com", "commit", "--no-gpg-sign", "-m", "Test");
  const prefix = createDirectory(tempDirectory.path, "global");
  await runNpm(
    prefix,
    "install",
    "--global",
    "--prefix",
    prefix,
    "--ignore-scripts",
    "--allow-git=root",
    `git+${pathToFileURL(repository)}`,
  );

  chmodSync(tempDirectory.path, 0o755);
  await using stack = new AsyncDisposableStack();
  stack.defer(() => runCommand("chmod", ["-R", "u+w", prefix]));
  await runCommand("chmod", ["-R", "a-w", prefix]);
  using user = createShellUser(
    tempDirectory.path,
    join(prefix, "bin/mitjul"),
    process.getuid() === 0 ? NOBODY : undefined,
  );
  await expectAnalyzeWorks(user);
  await expectServeWorks(user, page);
});
