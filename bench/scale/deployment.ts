import assert from "node:assert/strict";
import { fork } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import pg from "pg";
import { Agent, setGlobalDispatcher } from "undici";
import { findEmbeddedPostgres } from "#lib/platform/postgres/embedded-postgres";
import { startApp } from "#testing/mitjul-process";
import { createTempDirectory } from "#testing/temp-directory";
import { BrowserSession } from "./browser-session.ts";
import type { Usage } from "./model-process.ts";

export interface Deployment extends AsyncDisposable {
  url: string;
  modelUrl: string;
  directory: string;
  admin: BrowserSession;
  databaseUrl: string;
  db: pg.Client;
  pids: { web: number; postgres: number };
  queryModel(change?: { delayed: boolean }): Promise<Usage>;
}

// A large import can exceed fetch's default timeout of five minutes.
setGlobalDispatcher(new Agent({ headersTimeout: 0, bodyTimeout: 0 }));

/** Starts `mitjul serve` on a new data directory, with its own model server and a signed-in admin. */
export async function startDeployment(): Promise<Deployment> {
  await using stack = new AsyncDisposableStack();
  const directory = stack.use(createTempDirectory()).path;
  const model = stack.adopt(fork(join(import.meta.dirname, "model-process.ts")), (child) => void child.kill());
  const [LLM_BASE_URL] = await once(model, "message");
  const dataDirectory = join(directory, "data");
  const app = stack.adopt(await startApp(dataDirectory, { LLM_BASE_URL }), async (app) => void (await app.stop()));
  app.child.stderr.pipe(process.stderr);
  const databaseUrl = await findEmbeddedPostgres(dataDirectory);
  assert(databaseUrl);
  const db = stack.adopt(new pg.Client(databaseUrl), (client) => client.end());
  await db.connect();
  assert(app.setupLink && app.child.pid);
  const admin = await new BrowserSession(app.url).acceptInvitation(app.setupLink, "Admin", "admin@example.com");
  const postgres = Number.parseInt(readFileSync(join(dataDirectory, "postgres/postmaster.pid"), "utf8"), 10);

  const resources = stack.move();
  return {
    url: app.url,
    modelUrl: LLM_BASE_URL,
    directory,
    admin,
    databaseUrl,
    db,
    pids: { web: app.child.pid, postgres },
    async queryModel(change) {
      model.send(change ?? {});
      return (await once(model, "message"))[0];
    },
    [Symbol.asyncDispose]: () => resources.disposeAsync(),
  };
}
