import { execSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "@playwright/test";

export function findChromiumOnPath(): string | undefined {
  const directories = (process.env.PATH ?? "").split(delimiter);
  return ["chromium", "chromium-browser", "google-chrome"]
    .flatMap((name) => directories.map((directory) => join(directory, name)))
    .find(existsSync);
}

/** Does nothing if Chromium is on PATH or Playwright has downloaded it. */
export function installChromium(): void {
  if (findChromiumOnPath() || existsSync(chromium.executablePath())) return;
  const canUseApt = process.getuid?.() === 0 && existsSync("/etc/debian_version");
  const aptCommand = "apt-get update -q && DEBIAN_FRONTEND=noninteractive apt-get install -qy chromium";
  execSync(canUseApt ? aptCommand : "playwright install chromium", { stdio: "inherit" });
}
