import { existsSync } from "node:fs";
import { chown, mkdir, readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import getPort from "get-port";
import pg from "pg";
import { UserError } from "#lib/platform/errors/user-error";
import { createStagingPath } from "#lib/platform/files/atomic-write";
import { log } from "#lib/platform/logging/log";
import { readSecret } from "#lib/platform/settings/secret";
import { getClusterDirectory, isDiskFull } from "./cluster-directory.ts";
import { findPostgresTools, type PostgresTools } from "./postgres-binaries.ts";

export interface EmbeddedPostgres {
  url: string;
  stop(): Promise<void>;
}

const OWNER_LOCK = 7000;
const WRONG_PASSWORD = "28P01";
const MAX_ATTEMPTS = 600;
const RESTART_DELAY_MS = 1000;
const SERVER_SETTINGS = [
  // A failed statement and its detail would put applicants' text in the log.
  "log_min_error_statement=panic",
  "log_error_verbosity=terse",
  "log_checkpoints=off",
  // Enough to cache a large cycle's lists during a run. A small installation leaves most of it unused.
  "shared_buffers=512MB",
];
const readPassword = (dataDir: string): string => readSecret(dataDir, "postgres-password");
const buildUrl = (dataDir: string, port: string | number): string =>
  `postgres://mitjul:${readPassword(dataDir)}@127.0.0.1:${port}/postgres`;

/** Returns the URL of the Postgres in `dataDir`, or `undefined` if it is not running. */
export async function findEmbeddedPostgres(dataDir: string): Promise<string | undefined> {
  for (let attempt = 1; ; attempt++) {
    const pidFile = await readFile(join(getClusterDirectory(dataDir), "postmaster.pid"), "utf8").catch(() => "");
    const port = pidFile.split("\n")[3];
    if (!port) return undefined;
    const url = buildUrl(dataDir, port);
    const client = new pg.Client({ connectionString: url, connectionTimeoutMillis: 5000 });
    try {
      await client.connect();
      await client.end();
      return url;
    } catch (error) {
      // Only these errors prove that the pid file is stale. Any other is retried, because the server may be busy.
      const code = (error as { code?: string }).code;
      if (code === "ECONNREFUSED" || code === WRONG_PASSWORD) return undefined;
      if (attempt === MAX_ATTEMPTS)
        throw new UserError("postgresFailed", { log: join(getClusterDirectory(dataDir), "postgres.log") });
      await sleep(200);
    }
  }
}

export const hasEmbeddedPostgres = (dataDir: string): boolean => existsSync(getClusterDirectory(dataDir));

/**
 * Starts the Postgres in `dataDir`, or adopts one that a killed process left running. Throws `alreadyRunning` if
 * another process owns it. With `restartOnExit` it is restarted on the same port, so that pools can reconnect.
 */
export async function startEmbeddedPostgres(
  dataDir: string,
  { restartOnExit = false } = {},
): Promise<EmbeddedPostgres> {
  const cluster = getClusterDirectory(dataDir);
  const tools = await findPostgresTools(cluster);
  if (!existsSync(cluster)) await createCluster(tools, cluster, readPassword(dataDir));
  const url =
    (await findEmbeddedPostgres(dataDir)) ??
    buildUrl(dataDir, await launchPostgres(tools, cluster, await getPort({ host: "127.0.0.1" })));
  let owner = await acquireOwnerLock(url, dataDir);
  const stopping = Promise.withResolvers<void>();
  let isStopped = false;

  async function supervisePostgres(): Promise<void> {
    while (!isStopped) {
      await Promise.race([owner.lost, stopping.promise]);
      await Promise.race([sleep(RESTART_DELAY_MS), stopping.promise]);
      if (isStopped) return;
      log.warn("lost the connection to the embedded Postgres");
      try {
        // When only one of its processes crashes, Postgres recovers by itself.
        if (!(await findEmbeddedPostgres(dataDir))) await launchPostgres(tools, cluster, Number(new URL(url).port));
        owner = await acquireOwnerLock(url, dataDir);
      } catch (error) {
        log.error({ error }, "restarting the embedded Postgres failed; see postgres.log");
      }
    }
  }

  const supervisor = restartOnExit && supervisePostgres();
  return {
    url,
    async stop() {
      isStopped = true;
      stopping.resolve();
      await supervisor;
      try {
        await tools.run("pg_ctl", cluster, "stop", "--mode=fast");
      } catch (error) {
        if (await findEmbeddedPostgres(dataDir)) throw error;
      } finally {
        await owner.client.end();
      }
    },
  };
}

/** Takes a session-level advisory lock, which ends with this process. `lock_timeout` lets an orphan finish stopping. */
async function acquireOwnerLock(url: string, dataDir: string): Promise<{ client: pg.Client; lost: Promise<void> }> {
  const client = new pg.Client({ connectionString: url, lock_timeout: 3000 }).on("error", () => {});
  const lost = new Promise<void>((resolve) => client.once("end", resolve));
  await client.connect();
  try {
    await client.query("SELECT pg_advisory_lock($1)", [OWNER_LOCK]);
  } catch {
    await client.end();
    throw new UserError("alreadyRunning", { folder: dataDir });
  }
  return { client, lost };
}

/** Initializes `cluster` atomically, so that a killed process never leaves it incomplete. */
async function createCluster(tools: PostgresTools, cluster: string, password: string): Promise<void> {
  // A fixed name, so that the leftovers of a killed process are deleted here.
  const partial = `${cluster}.partial`;
  using staging = createStagingPath(cluster, partial);
  await rm(partial, { recursive: true, force: true });
  await mkdir(partial, { mode: 0o700 });
  if (tools.owner) await chown(partial, tools.owner.uid, tools.owner.gid);
  const locale = ["--encoding=UTF8", "--locale-provider=builtin", "--builtin-locale=C.UTF-8"];
  await tools.run("initdb", partial, "--username=mitjul", "--auth=trust", ...locale).catch(async (error: unknown) => {
    await assertDiskSpace(partial);
    throw error;
  });
  // The password is passed on stdin, because the Postgres user may be unable to read this user's files.
  const single = tools.run("postgres", partial, "postgres");
  single.child.stdin?.end(`ALTER ROLE mitjul PASSWORD '${password}'\n`);
  await single;
  await writeFile(join(partial, "pg_hba.conf"), "host all mitjul 127.0.0.1/32 scram-sha-256\n");
  staging.commit();
}

/** Throws `diskFull` if there is no space for a WAL segment, in which case Postgres cannot log why it failed. */
async function assertDiskSpace(directory: string): Promise<void> {
  if (await isDiskFull(directory)) throw new UserError("diskFull");
}

async function launchPostgres(tools: PostgresTools, cluster: string, port: number): Promise<number> {
  // Nothing listens on its port, so the pid file is stale, even if its process id has been reused.
  await rm(join(cluster, "postmaster.pid"), { force: true });
  const options = [`-h 127.0.0.1 -p ${port} -k ''`, ...SERVER_SETTINGS].join(" -c ");
  await tools.run("pg_ctl", cluster, "start", "--timeout=600", "--log=postgres.log", "-o", options).catch(async () => {
    await assertDiskSpace(cluster);
    throw new UserError("postgresFailed", { log: join(cluster, "postgres.log") });
  });
  return port;
}
