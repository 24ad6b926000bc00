import { randomBytes } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createStagingPath } from "#lib/platform/files/atomic-write";

/** Returns the secret `name` from `dataDir`. On first use it is generated and stored with mode 0600. */
export function readSecret(dataDir: string, name: string): string {
  const file = join(/* turbopackIgnore: true */ dataDir, name);
  if (!existsSync(file)) {
    mkdirSync(dataDir, { recursive: true, mode: 0o700 });
    using staging = createStagingPath(file);
    writeFileSync(staging.path, randomBytes(32).toString("hex"), { mode: 0o600, flush: true });
    staging.commitIfAbsent();
  }
  return readFileSync(file, "utf8");
}
