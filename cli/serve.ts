import { once } from "node:events";
import { createServer, type RequestListener, type Server } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { deleteAbandonedUploads } from "#lib/core/intake/upload";
import { deleteOrphanedPartialFiles } from "#lib/features/backup/partial-files";
import { migrateDatabase } from "#lib/platform/db/migrate";
import { UserError } from "#lib/platform/errors/user-error";
import { startEmbeddedPostgres } from "#lib/platform/postgres/embedded-postgres";
import { getPublicUrl, readSettings, type Settings } from "#lib/platform/settings/settings";
import { prepareArtifacts } from "./prepare.ts";
import { waitForStopSignal, watchParentProcess } from "./shutdown.ts";
import { superviseWorker } from "./supervise-worker.ts";

const CLEANUP_INTERVAL_MS = 5 * 60_000;
const UPLOAD_TIMEOUT_MS = 60 * 60_000;

/** Runs the database, a worker and the web app until a stop signal. `isDev` replaces the build with hot reload. */
export async function runServe({ isDev = false } = {}): Promise<void> {
  const settings = readSettings();
  const app = Promise.withResolvers<RequestListener>();
  // Listen first, so that a port conflict is reported before the build. Early requests wait, except health checks.
  let isReady = false;
  const server = createServer({ requestTimeout: UPLOAD_TIMEOUT_MS }, async (request, response) => {
    if (isReady || request.url !== "/api/health") return (await app.promise)(request, response);
    response.writeHead(503, { "Content-Type": "application/json" }).end(JSON.stringify({ status: "unavailable" }));
  });
  await listenWithRetry(server, settings);
  watchParentProcess();
  await prepareArtifacts({ build: !isDev });

  const stopped = waitForStopSignal();
  await using resources = new AsyncDisposableStack();
  const embedded = settings.DATABASE_URL
    ? undefined
    : await startEmbeddedPostgres(settings.MITJUL_DATA_DIR, { restartOnExit: true });
  if (embedded) resources.defer(embedded.stop);
  const url = embedded?.url ?? settings.DATABASE_URL ?? "";
  Object.assign(process.env, { DATABASE_URL: url, NODE_ENV: isDev ? "development" : "production" });
  await migrateDatabase(url);
  const deleteStaleFiles = (): Promise<unknown> =>
    Promise.all([deleteAbandonedUploads(), deleteOrphanedPartialFiles()]);
  await deleteStaleFiles();
  setInterval(deleteStaleFiles, CLEANUP_INTERVAL_MS);
  await (await import("#lib/core/auth/sign-on-only")).deleteLinkedPasswords();
  resources.use(superviseWorker({ restartOnChange: isDev }));

  const { default: next } = await import("next");
  const web = next({ dev: isDev, httpServer: server, hostname: settings.HOST, port: settings.PORT });
  await web.prepare();
  app.resolve(web.getRequestHandler());
  isReady = true;
  resources.defer(() => server.close().closeAllConnections());
  await printStartupMessage(settings);

  await stopped;
  console.error("\nStopping…");
  await resources.disposeAsync();
  process.exit(0);
}

async function listenWithRetry(server: Server, { HOST, PORT }: Settings): Promise<void> {
  for (let attempt = 1; ; attempt++) {
    try {
      await once(server.listen(PORT, HOST), "listening");
      return;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "EADDRINUSE") throw error;
      // A process that was just killed may still hold the port.
      if (attempt === 5) throw new UserError("portTaken", { port: String(PORT), host: HOST });
      await sleep(200);
    }
  }
}

async function printStartupMessage(settings: Settings): Promise<void> {
  const link = await (await import("#lib/core/auth/links")).issueFirstAdminLink();
  const address = getPublicUrl(settings);
  console.error(`\nMitjul is running at ${address}. Ctrl-C stops it.`);
  console.error(`Its data folder is ${settings.MITJUL_DATA_DIR}.`);
  if (!settings.LLM_BASE_URL.length)
    console.error("No model is connected: readings will be extracted. Set LLM_BASE_URL to connect one.");
  if (!link) return;
  console.error("\nOpen this one-time link to create the first admin:");
  console.log(link);
}
