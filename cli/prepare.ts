import { spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { existsSync, globSync, mkdirSync, readFileSync, rmSync } from "node:fs";
import { lock } from "proper-lockfile";
import { UserError } from "#lib/platform/errors/user-error";
import { writeFileAtomically } from "#lib/platform/files/atomic-write";

interface BuildStep {
  name: string;
  message: string;
  sources: string[];
  /** The file that stores the source hash of the last successful run. */
  stampPath: string;
  command: string[];
}

const GENERATE_STEP: BuildStep = {
  name: "generate",
  message: "Generating the database client…",
  sources: ["prisma/schema/*.prisma", "package-lock.json"],
  stampPath: "lib/platform/db/generated/.sources",
  command: ["node_modules/prisma/build/index.js", "generate"],
};

const BUILD_STEP: BuildStep = {
  name: "build",
  message: "Building the web app (once for each version)…",
  sources: ["{app,components,engines,lib,prompts}/**/*.{ts,tsx,css,json,svg}", "*.{ts,json}"],
  stampPath: ".next/.sources",
  command: ["node_modules/next/dist/bin/next", "build"],
};

/** Retries for up to 30 minutes. A killed process's lock becomes stale after 10 seconds. */
const LOCK_OPTIONS = { realpath: false, retries: { retries: 7200, factor: 1, minTimeout: 250 } };

/**
 * Generates the Prisma client and, with `build`, the web app, if stale. Install scripts are off, so commands call this.
 */
export async function prepareArtifacts({ build }: { build: boolean }): Promise<void> {
  await runIfStale(GENERATE_STEP);
  if (build) await runIfStale(BUILD_STEP);
}

async function runIfStale(step: BuildStep): Promise<void> {
  const digest = createHash("sha256").update(process.cwd());
  for (const file of globSync(step.sources, { exclude: ["**/*.test.ts", "next-env.d.ts"] }).sort())
    digest.update(file).update(readFileSync(file));
  const sourceHash = digest.digest("hex");
  const isUpToDate = (): boolean => existsSync(step.stampPath) && readFileSync(step.stampPath, "utf8") === sourceHash;
  if (isUpToDate()) return;

  console.error(step.message);
  // With concurrent commands, one runs the step while the others wait for the lock.
  mkdirSync(".cache", { recursive: true });
  const release = await lock(`.cache/${step.name}`, LOCK_OPTIONS);
  try {
    if (isUpToDate()) return;
    rmSync(step.stampPath, { force: true });
    await runNodeCommand(step.command);
    await writeFileAtomically(step.stampPath, sourceHash);
  } finally {
    await release();
  }
}

async function runNodeCommand(command: string[]): Promise<void> {
  const child = spawn(process.execPath, ["--import=./cli/exit-with-parent.ts", ...command], {
    stdio: ["ignore", "pipe", "pipe"],
    env: { ...process.env, NODE_ENV: "production" },
  });
  const [output, errors, [code]] = await Promise.all([
    child.stdout.toArray(),
    child.stderr.toArray(),
    once(child, "close"),
  ]);
  if (code !== 0) throw new UserError("buildFailed", { output: Buffer.concat([...output, ...errors]).toString() });
}
