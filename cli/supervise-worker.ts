import { type ChildProcess, fork } from "node:child_process";
import { once } from "node:events";
import { watch } from "node:fs";
import { join } from "node:path";
import { log } from "#lib/platform/logging/log";

const RESTART_DELAY_MS = 1000;
const KILL_TIMEOUT_MS = 5000;
const SOURCE_DIRECTORIES = ["engines", "lib", "prompts"];

/** Forks a worker and restarts it whenever it exits, until disposed. With `restartOnChange`, a source edit stops it. */
export function superviseWorker({ restartOnChange }: { restartOnChange: boolean }): AsyncDisposable {
  let child: ChildProcess;
  let restartTimer: NodeJS.Timeout | undefined;
  const startWorker = (): void => {
    child = fork(join(import.meta.dirname, "main.ts"), ["worker"]).on("exit", (code, signal) => {
      if (code !== 0) log.warn({ code, signal }, "the worker died");
      restartTimer = setTimeout(startWorker, RESTART_DELAY_MS);
    });
  };
  const stopOnChange = (_event: string, file: string | null): void => {
    if (child.killed || !/(?<!\.test)\.(?:ts|json)$/.test(file ?? "")) return;
    console.error(`${file} changed. Restarting the worker.`);
    child.kill();
  };
  startWorker();
  const watchers = restartOnChange
    ? SOURCE_DIRECTORIES.map((directory) => watch(directory, { recursive: true }, stopOnChange))
    : [];
  return {
    async [Symbol.asyncDispose]() {
      for (const watcher of watchers) watcher.close();
      clearTimeout(restartTimer);
      child.removeAllListeners("exit");
      const killTimer = setTimeout(() => child.kill("SIGKILL"), KILL_TIMEOUT_MS);
      if (child.kill()) await once(child, "exit");
      clearTimeout(killTimer);
    },
  };
}
