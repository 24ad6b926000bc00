import { defineConfig } from "vitest/config";

const exclude = ["node_modules", ".next", ".cache", ".data"];
const timeouts = { testTimeout: 60_000, hookTimeout: 60_000 };

export default defineConfig({
  test: {
    // The default reserves one core, which leaves a single worker on a two-core machine.
    maxWorkers: "100%",
    projects: [
      {
        test: {
          name: "unit",
          include: ["**/*.test.ts"],
          exclude: [...exclude, "**/*.{db,live,vllm}.test.ts"],
          ...timeouts,
        },
      },
      {
        test: {
          name: "postgres",
          include: ["**/*.db.test.ts"],
          exclude,
          globalSetup: "testing/postgres-global-setup.ts",
          setupFiles: "testing/database-setup.ts",
          ...timeouts,
        },
      },
      { test: { name: "vllm", include: ["**/*.vllm.test.ts"], exclude, testTimeout: 600_000, hookTimeout: 600_000 } },
      { test: { name: "live", include: ["**/*.live.test.ts"], exclude, ...timeouts, hookTimeout: 60 * 60_000 } },
    ],
  },
});
