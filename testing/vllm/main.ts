// `npm run test:vllm [-- TABLE…]`. The browser test uploads each TABLE, or else the two samples.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { installChromium } from "../chromium.ts";
import { installFrontEnd, startFrontEnd } from "./front-end.ts";

const COMMANDS = ["node cli/main.ts prepare", "vitest run --project vllm", "playwright test --config e2e/vllm"];

const tables = process.argv.slice(2).map((path) => resolve(process.env.INIT_CWD ?? "", path));
const missingTable = tables.find((path) => !existsSync(path));
if (missingTable) {
  console.error(`The table ${missingTable} does not exist.`);
  process.exit(1);
}

installFrontEnd();
installChromium();
await using frontEnd = await startFrontEnd();
const env = { ...process.env, VLLM_RENDER_URL: frontEnd.url, VLLM_TABLES: JSON.stringify(tables) };
for (const command of COMMANDS) {
  const [code] = await once(spawn(command, { shell: true, stdio: "inherit", env }), "close");
  if (code !== 0) process.exitCode = 1;
}
