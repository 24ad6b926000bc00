import { existsSync } from "node:fs";
import { openArchive } from "#lib/features/backup/archive";
import { restoreArchive } from "#lib/features/backup/restore";
import { getErasureLogPath, setPendingMarker } from "#lib/features/erasure/erasure-log";
import { readSettings } from "#lib/platform/settings/settings";
import { acquireDatabaseUrl } from "./acquire-database-url.ts";
import { prepareArtifacts } from "./prepare.ts";
import { createStopSignal } from "./shutdown.ts";

export async function runRestore(file: string): Promise<void> {
  const settings = readSettings();
  using archive = await openArchive(file);
  console.error("The file is whole. Restoring…");
  const signal = createStopSignal();
  await using database = await acquireDatabaseUrl(settings);
  const logPath = getErasureLogPath();
  const hasErasureLog = existsSync(logPath);
  if (hasErasureLog) await setPendingMarker();
  await restoreArchive(database.url, archive, signal);
  console.error(`Restored the backup of ${archive.manifest.createdAt}.`);
  if (hasErasureLog) await applyErasureLog(database.url, logPath);
  else console.error(`There is no ${logPath}, so anyone who was erased after that time is back.`);
}

async function applyErasureLog(url: string, logPath: string): Promise<void> {
  // The database client is generated on demand, and reads DATABASE_URL as it loads.
  process.env.DATABASE_URL = url;
  await prepareArtifacts({ build: false });
  const { replayErasures } = await import("#lib/features/erasure/replay-erasures");
  const { db } = await import("#lib/platform/db/client");
  const { getQueueProducer } = await import("#lib/features/runs/queue");
  await using connections = new AsyncDisposableStack();
  connections.defer(() => db.$disconnect());
  connections.adopt(await getQueueProducer(), (queue) => queue.stop());
  const { applicantCount, cycleCount, invalidLineCount } = await replayErasures();
  console.error(`Applied later erasures from ${logPath}. Applicants: ${applicantCount}. Whole cycles: ${cycleCount}.`);
  if (invalidLineCount) console.error(`Lines of that file that could not be parsed: ${invalidLineCount}.`);
}
