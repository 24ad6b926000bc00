import { defineConfig } from "@playwright/test";
import config from "../../playwright.config.ts";

// The file's name keeps it out of `npm test`: it needs the registry, and builds the web app twice.
export default defineConfig(config, { testDir: ".", globalSetup: [], testMatch: "install.ts", timeout: 20 * 60_000 });
