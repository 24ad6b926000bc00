import { spawnSync } from "node:child_process";
import { installChromium } from "./chromium.ts";

function runCommand(command: string): void {
  const { status } = spawnSync(command, { shell: true, stdio: "inherit" });
  if (status !== 0) process.exit(status ?? 1);
}

installChromium();
runCommand("node cli/main.ts prepare");
runCommand("vitest run --project unit --project postgres");
runCommand("playwright test");
