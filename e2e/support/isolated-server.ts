import { join } from "node:path";
import { test as base } from "@playwright/test";
import { type RunningApp, startApp } from "#testing/mitjul-process";
import { createTempDirectory, type TempDirectory } from "#testing/temp-directory";

interface Fixtures {
  tempDirectory: TempDirectory;
  dataDirectory: string;
  startServer(env?: object): Promise<RunningApp>;
}

/** For tests of the process itself. `startServer(env)` runs `mitjul serve` on the test's own `dataDirectory`. */
export const test = base.extend<Fixtures>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's dependencies from this pattern
  async tempDirectory({}, use) {
    using directory = createTempDirectory();
    await use(directory);
  },
  dataDirectory: ({ tempDirectory }, use) => use(join(tempDirectory.path, "data")),
  async startServer({ dataDirectory }, use) {
    await using servers = new AsyncDisposableStack();
    await use(async (env) => servers.adopt(await startApp(dataDirectory, env), (server) => server.stop()));
  },
});
