import { existsSync, readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import getPort from "get-port";
import { openConnection } from "#lib/platform/db/connect";
import { findEmbeddedPostgres, startEmbeddedPostgres } from "#lib/platform/postgres/embedded-postgres";
import { ENGLISH, KOREAN } from "#testing/applicants";
import { runMitjul } from "#testing/mitjul-process";
import { startScriptedModel } from "#testing/scripted-model";
import { toAnswerRows } from "#testing/temp-directory";
import { createFirstAdmin, importTable, submitSignInForm } from "./support/actions.ts";
import { test } from "./support/isolated-server.ts";

const SLOW_POLL = { timeout: 60_000 };
const readPostgresPid = (dataDirectory) =>
  Number.parseInt(readFileSync(`${dataDirectory}/postgres/postmaster.pid`, "utf8"), 10);
const pollHealth = (app) => expect.poll(async () => (await fetch(`${app.url}/api/health`)).status, SLOW_POLL);
const scrapeMetrics = async (app) =>
  (await fetch(`${app.url}/api/metrics`, { headers: { Authorization: "Bearer token" } })).text();
const expectBothAnalyzed = (app) =>
  expect.poll(() => scrapeMetrics(app), SLOW_POLL).toContain('mitjul_applicants{outcome="model"} 2');

/** Starts Mitjul and a run, whose last stage blocks until `releaseCalls` is called. */
async function startBlockedRun({ page, startServer, tempDirectory }, env = {}) {
  const [lastStage, barrier] = [Promise.withResolvers(), Promise.withResolvers()];
  const model = await startScriptedModel(async ({ stage }) => {
    if (stage !== "screen") return;
    lastStage.resolve();
    await barrier.promise;
  });
  const settings = { LLM_BASE_URL: model.url, METRICS_TOKEN: "token" };
  const app = await startServer({ ...settings, ...env });
  await createFirstAdmin(page, app.setupLink);
  await importTable(page, tempDirectory.write("two.csv", toAnswerRows([KOREAN, ENGLISH])));
  await page.getByRole("button", { name: "Start analysis" }).click();
  await lastStage.promise;
  return { app, settings, releaseCalls: barrier.resolve, [Symbol.dispose]: () => model[Symbol.dispose]() };
}

test("serve rejects a port or a data directory that is in use", async ({ startServer, dataDirectory }) => {
  const first = await startServer();
  const serveOnPort = (PORT) => runMitjul(["serve"], { PORT: String(PORT), MITJUL_DATA_DIR: dataDirectory });
  expect(await serveOnPort(first.port)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining(`Port ${first.port} on 127.0.0.1 is already in use`),
  });
  expect(await serveOnPort(await getPort({ host: "127.0.0.1" }))).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("Another Mitjul is running"),
  });
});

test("serve recovers from SIGKILL, and stops Postgres on SIGINT", async ({ page, startServer, dataDirectory }) => {
  const first = await startServer();
  await createFirstAdmin(page, first.setupLink);
  await first.stop("SIGKILL");
  const second = await startServer({ PORT: first.port });
  process.kill(readPostgresPid(dataDirectory), "SIGKILL");
  await second.stop("SIGKILL");
  const third = await startServer({ PORT: first.port });
  expect(third.setupLink).toBeUndefined();
  await page.reload();
  await expect(page.getByText("Ada Admin")).toBeVisible();

  expect((await third.stop("SIGINT")).code).toBe(0);
  expect(existsSync(`${dataDirectory}/postgres/postmaster.pid`)).toBe(false);
});

test("serve restarts its embedded Postgres, and the run continues", async ({
  page,
  startServer,
  tempDirectory,
  dataDirectory,
}) => {
  using run = await startBlockedRun({ page, startServer, tempDirectory });
  const killedPid = readPostgresPid(dataDirectory);
  process.kill(killedPid, "SIGKILL");
  run.releaseCalls();
  await expect(() => expect(readPostgresPid(dataDirectory)).not.toBe(killedPid)).toPass(SLOW_POLL);
  await expectBothAnalyzed(run.app);
  await page.reload();
  await expect(page.getByText("Ada Admin")).toBeVisible();
  expect(
    await runMitjul(["serve"], { PORT: String(await getPort({ host: "127.0.0.1" })), MITJUL_DATA_DIR: dataDirectory }),
  ).toMatchObject({
    stderr: expect.stringContaining("Another Mitjul is running"),
  });
  expect((await run.app.stop()).code).toBe(0);
  expect(await findEmbeddedPostgres(dataDirectory)).toBeUndefined();
});

test("a backup taken during a run moves to an external Postgres, which may restart", async ({
  page,
  startServer,
  tempDirectory,
  dataDirectory,
}) => {
  test.slow();
  using run = await startBlockedRun({ page, startServer, tempDirectory });
  const file = `${tempDirectory.path}/backup.zip`;
  expect(await runMitjul(["backup", file], { MITJUL_DATA_DIR: dataDirectory })).toMatchObject({ code: 0 });
  await run.app.stop();

  const externalDirectory = `${tempDirectory.path}/external`;
  await using stack = new AsyncDisposableStack();
  const external = await startEmbeddedPostgres(externalDirectory, { restartOnExit: true });
  stack.defer(external.stop);
  const admin = await openConnection(external.url);
  await admin.query("CREATE DATABASE moved").finally(() => admin.end());
  const env = { DATABASE_URL: new URL("moved", external.url).href, MITJUL_DATA_DIR: `${tempDirectory.path}/new` };
  expect(await runMitjul(["restore", file], env)).toMatchObject({ code: 0 });
  const app = await startServer({ ...run.settings, ...env });
  await pollHealth(app).toBe(200);
  expect((await fetch(`${app.url}/api/metrics`)).status).toBe(401);

  // Postgres restarts by itself, so connections are disallowed to keep the outage going during the assertions.
  const setConnectionsAllowed = async (isAllowed) => {
    const client = await openConnection(external.url);
    await client.query(`ALTER DATABASE moved ALLOW_CONNECTIONS ${isAllowed}`).finally(() => client.end());
  };
  await setConnectionsAllowed(false);
  process.kill(readPostgresPid(externalDirectory), "SIGINT");
  await pollHealth(app).toBe(503);
  expect(await scrapeMetrics(app)).toContain("mitjul_database_up 0");
  await expect(() => setConnectionsAllowed(true)).toPass(SLOW_POLL);
  run.releaseCalls();
  await pollHealth(app).toBe(200);
  await expectBothAnalyzed(app);

  await page.goto(app.url);
  await submitSignInForm(page);
  await expect(page.getByText("Ada Admin")).toBeVisible();
  await app.stop();
});
