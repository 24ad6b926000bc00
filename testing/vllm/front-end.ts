// Installs and starts `vllm launch render`: vLLM's request validation, harmony rendering and reply parsing, with no
// weights and no GPU.
import { execFileSync, spawn } from "node:child_process";
import { hash } from "node:crypto";
import { once } from "node:events";
import { existsSync, mkdirSync, openSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import getPort from "get-port";

export const MODEL_NAME = "openai/gpt-oss-20b";
export const CONTEXT_TOKENS = 16_384;

const CACHE_DIRECTORY = join(import.meta.dirname, "../../.cache/vllm");
const VENV_DIRECTORY = join(CACHE_DIRECTORY, "venv");
const MODEL_DIRECTORY = join(CACHE_DIRECTORY, "model");
const INSTALL_INPUTS = [".python-version", "requirements.txt", "excludes.txt", "write_model_directory.py"];
const STARTUP_TIMEOUT_MS = 10 * 60_000;
const ENV = {
  ...process.env,
  CUDA_VISIBLE_DEVICES: "",
  VLLM_TARGET_DEVICE: "cpu",
  VLLM_NO_USAGE_STATS: "1",
  VLLM_API_KEY: undefined,
  HF_HUB_OFFLINE: "1",
};

/** Runs a Python script of this directory in vLLM's virtual environment. */
export function runPythonScript(name: string, args: string[]): void {
  const python = join(VENV_DIRECTORY, "bin/python");
  execFileSync(python, [join(import.meta.dirname, name), ...args], { env: ENV, stdio: "inherit" });
}

/** Does nothing if `INSTALL_INPUTS` have not changed since the last successful installation. */
export function installFrontEnd(): void {
  const stampPath = join(CACHE_DIRECTORY, "installed");
  const stamp = hash("sha256", INSTALL_INPUTS.map((name) => readFileSync(join(import.meta.dirname, name))).join());
  if (existsSync(stampPath) && readFileSync(stampPath, "utf8") === stamp) return;
  console.error(`Installing vLLM (6.5 GB) in ${CACHE_DIRECTORY}`);
  mkdirSync(CACHE_DIRECTORY, { recursive: true });
  // uv reads `.python-version` from the working directory.
  const runCommand = (command: string, ...args: string[]): unknown =>
    execFileSync(command, args, { cwd: import.meta.dirname, stdio: "inherit" });
  const uvDirectory = join(CACHE_DIRECTORY, "uv");
  const uv = join(uvDirectory, "bin/uv");
  if (!existsSync(uv)) {
    execFileSync("python3", ["-m", "venv", uvDirectory], { stdio: "inherit" });
    runCommand(join(uvDirectory, "bin/pip"), "install", "--quiet", "uv");
  }
  runCommand(uv, "venv", "--quiet", "--clear", VENV_DIRECTORY);
  const inputs = ["--requirements", "requirements.txt", "--excludes", "excludes.txt"];
  runCommand(uv, "pip", "install", "--quiet", "--python", VENV_DIRECTORY, ...inputs);
  runPythonScript("write_model_directory.py", [MODEL_DIRECTORY]);
  writeFileSync(stampPath, stamp);
}

/** Starts the front end on a free loopback port, and waits until it is healthy. */
export async function startFrontEnd(): Promise<AsyncDisposable & { url: string }> {
  const port = await getPort({ host: "127.0.0.1" });
  const logPath = join(CACHE_DIRECTORY, "server.log");
  const logFile = openSync(logPath, "w");
  const options = { host: "127.0.0.1", port, "served-model-name": MODEL_NAME, "max-model-len": CONTEXT_TOKENS };
  const args = Object.entries(options).map(([name, value]) => `--${name}=${value}`);
  const child = spawn(join(VENV_DIRECTORY, "bin/vllm"), ["launch", "render", MODEL_DIRECTORY, ...args], {
    env: ENV,
    stdio: ["ignore", logFile, logFile],
  });
  const closed = once(child, "close");
  async function stopServer(): Promise<void> {
    child.kill();
    await closed;
  }
  const url = `http://127.0.0.1:${port}`;
  const deadline = Date.now() + STARTUP_TIMEOUT_MS;
  while (!(await fetch(`${url}/health`).catch(() => undefined))?.ok) {
    if (child.exitCode !== null || child.signalCode !== null || Date.now() > deadline) {
      await stopServer();
      throw new Error(`vLLM did not start. See ${logPath}.`);
    }
    await sleep(1000);
  }
  return { url, [Symbol.asyncDispose]: stopServer };
}
