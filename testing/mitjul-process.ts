import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import getPort from "get-port";
import { SETTING_NAMES } from "#lib/platform/settings/settings";

type Environment = Record<string, string | undefined>;
type Output = Record<"stdout" | "stderr", string>;
type ExitResult = Output & { code: number | null };

export interface MitjulProcess {
  child: ChildProcessWithoutNullStreams;
  /** Grows as the process writes. */
  output: Output;
  ended: Promise<ExitResult>;
}

export interface RunningApp extends Omit<MitjulProcess, "ended"> {
  port: number;
  url: string;
  /** Undefined if the database already has a user. */
  setupLink?: string;
  stop(signal?: NodeJS.Signals): Promise<ExitResult>;
}

const CLI_PATH = join(import.meta.dirname, "../cli/main.ts");
// Empty values override the shell and any .env file, which could point a test at real data or a real model.
const EMPTY_SETTINGS = Object.fromEntries(
  SETTING_NAMES.filter((name) => name !== "MITJUL_DATA_DIR").map((name) => [name, ""]),
);

export function spawnMitjul(args: string[], env: Environment = {}): MitjulProcess {
  const child = spawn(process.execPath, [CLI_PATH, ...args], { env: { ...process.env, ...EMPTY_SETTINGS, ...env } });
  const output = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"] as const) {
    child[name].setEncoding("utf8").on("data", (text) => {
      output[name] += text;
    });
  }
  return { child, output, ended: once(child, "close").then(([code]) => ({ code, ...output })) };
}

export const runMitjul = (args: string[], env?: Environment): Promise<ExitResult> => spawnMitjul(args, env).ended;

/** Starts `mitjul serve` and waits until it is ready. Throws its stderr if it exits first. */
export async function startApp(dataDirectory: string, env: Environment = {}): Promise<RunningApp> {
  const port = Number(env.PORT ?? (await getPort({ host: "127.0.0.1" })));
  const { child, output, ended } = spawnMitjul(["serve"], {
    MITJUL_DATA_DIR: dataDirectory,
    ...env,
    PORT: String(port),
  });
  async function waitForOutput(stream: keyof Output, text: string): Promise<void> {
    while (!output[stream].includes(text))
      if (await Promise.race([ended, once(child[stream], "data").then(() => undefined)]))
        throw new Error(output.stderr);
  }
  const url = `http://127.0.0.1:${port}`;
  await waitForOutput("stderr", "Mitjul is running");
  // The startup message is written synchronously, so it is complete once the server has answered a request.
  await (await fetch(`${url}/api/health`)).text();
  if (output.stderr.includes("one-time link")) await waitForOutput("stdout", "token=");
  return {
    port,
    url,
    setupLink: output.stdout.match(/http\S+token=\S+/)?.[0],
    child,
    output,
    stop(signal = "SIGINT") {
      child.kill(signal);
      return ended;
    },
  };
}
