import { lowerProcessPriority } from "#lib/platform/process/priority";
import { readSettings } from "#lib/platform/settings/settings";
import { initializeDatabase } from "./initialize-database.ts";
import { createStopSignal, watchParentProcess } from "./shutdown.ts";

export async function runWorkerCommand(): Promise<void> {
  watchParentProcess();
  if (process.connected) lowerProcessPriority();
  const signal = createStopSignal();
  await initializeDatabase();
  const { runWorker } = await import("#lib/entrypoints/worker/worker");
  await runWorker(signal, readSettings(), () => {
    if (!process.connected) console.error("The worker is running. Ctrl-C stops it.");
  });
  process.exit(0);
}
