import { defineConfig } from "@playwright/test";
import config from "../../playwright.config.ts";

// The file's name keeps it out of `npm test`: it needs vLLM's front end, which `npm run test:vllm` starts.
export default defineConfig(config, { testDir: ".", globalSetup: [], testMatch: "tables.ts", timeout: 60 * 60_000 });
