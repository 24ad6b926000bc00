// One `mitjul serve` for each Playwright worker. Every test starts with an empty database and seeds it through `lib`.
import { rm } from "node:fs/promises";
import { join } from "node:path";
import { test as base, expect, type Page } from "@playwright/test";
import getPort from "get-port";
import type { Actor } from "#lib/core/access/permissions";
import { db } from "#lib/platform/db/client";
import { startApp } from "#testing/mitjul-process";
import { type ScriptedModel, startScriptedModel } from "#testing/scripted-model";
import { createSessionHeaders } from "#testing/session";
import { collectPageErrors, resetPage } from "./page-state.ts";
import { createUser } from "./seed.ts";

type TestFixtures = Record<"admin" | "recruiter" | "evaluator" | "otherEvaluator", Actor> & { resetState: undefined };

interface WorkerFixtures {
  port: number;
  sharedPage: Page;
  model: ScriptedModel;
  serverEnv: Record<string, string>;
  server: { url: string; getLog(): string; killAndRestart(): Promise<void> };
}

export const { DATABASE_URL, MITJUL_DATA_DIR } = process.env;

// The replica role disables foreign keys and the append-only triggers. TRUNCATE would deadlock with the worker process.
const DELETE_ALL_ROWS = `DO $$ DECLARE name text; BEGIN
  SET LOCAL session_replication_role = replica;
  FOR name IN SELECT format('%I.%I', schemaname, tablename) FROM pg_tables
    WHERE schemaname IN ('public', 'langgraph') AND tablename NOT IN ('schemaversion', 'checkpoint_migrations', 'Worker')
      OR (schemaname, tablename) = ('pgboss', 'job')
  LOOP EXECUTE 'DELETE FROM ' || name; END LOOP;
END $$`;

/** Gives the page's browser context a session for `user`, without the sign-in form. */
export async function signIn(page, user) {
  const [name, value] = (await createSessionHeaders(user.id)).get("cookie").split("=");
  await page.context().addCookies([{ name, value, domain: "127.0.0.1", path: "/" }]);
}

export async function openAs(page, user, path) {
  await signIn(page, user);
  await page.goto(path);
  // Next.js adds this element after hydration. Earlier input events are lost.
  await page.locator("next-route-announcer").waitFor({ state: "attached" });
}

// biome-ignore-start lint/correctness/noEmptyPattern: Playwright reads a fixture's dependencies from this pattern
/** The server is connected to `model`, whose `script` a test may replace. */
export const test = base.extend<TestFixtures, WorkerFixtures>({
  port: [async ({}, use) => use(await getPort({ host: "127.0.0.1" })), { scope: "worker" }],
  model: [
    async ({}, use) => {
      using model = await startScriptedModel();
      await use(model);
    },
    { scope: "worker" },
  ],
  serverEnv: [({ model }, use) => use({ LLM_BASE_URL: model.url }), { scope: "worker" }],
  server: [
    async ({ port, serverEnv }, use) => {
      const env = { ...serverEnv, DATABASE_URL, PORT: String(port) };
      // Operations that a test calls must read the same settings as the server.
      Object.assign(process.env, env);
      let app = await startApp(MITJUL_DATA_DIR, env);
      await use({
        url: app.url,
        getLog: () => app.output.stderr,
        async killAndRestart() {
          await app.stop("SIGKILL");
          app = await startApp(MITJUL_DATA_DIR, env);
        },
      });
      await app.stop();
    },
    { scope: "worker", auto: true, timeout: 120_000 },
  ],
  baseURL: ({ server }, use) => use(server.url),
  resetState: [
    async ({ model }, use) => {
      await db.$executeRawUnsafe(DELETE_ALL_ROWS);
      await rm(join(MITJUL_DATA_DIR, "uploads"), { recursive: true, force: true });
      Object.assign(model, { calls: [], script: () => {} });
      await use(undefined);
    },
    { auto: true },
  ],
  // A new page for each test would start a renderer process and compile the app's scripts again.
  sharedPage: [
    async ({ browser, server }, use, { project }) => {
      const { locale, viewport, actionTimeout } = project.use;
      await using context = await browser.newContext({ baseURL: server.url, locale, viewport });
      context.setDefaultTimeout(actionTimeout);
      await use(await context.newPage());
    },
    { scope: "worker" },
  ],
  async context({ sharedPage, viewport }, use) {
    const context = sharedPage.context();
    const errors = collectPageErrors(context);
    await use(context);
    await resetPage(sharedPage, viewport);
    expect(errors).toEqual([]);
  },
  page: ({ sharedPage, context: _context }, use) => use(sharedPage),
  admin: async ({}, use) => use(await createUser("admin", "Ada Admin")),
  recruiter: async ({}, use) => use(await createUser("recruiter", "Rae Recruiter")),
  evaluator: async ({}, use) => use(await createUser("evaluator", "Eun")),
  otherEvaluator: async ({}, use) => use(await createUser("evaluator", "Finn")),
});

export const testWithoutModel = test.extend({ serverEnv: [({}, use) => use({}), { scope: "worker" }] });
// biome-ignore-end lint/correctness/noEmptyPattern: see above
