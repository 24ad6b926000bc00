import { spawnSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { createTempDirectory } from "#testing/temp-directory";
import { createStagingPath } from "./atomic-write.ts";

test("a write that exceeds the available space throws and leaves the previous file", () => {
  using directory = createTempDirectory();
  const path = directory.write("a.json", "{}");
  const script = `(await import("#lib/platform/files/atomic-write")).writeFileAtomically(process.argv[1], "x".repeat(100_000))`;
  // Like a full disk, a file size limit causes a short write and then an error.
  const { stderr } = spawnSync("sh", ["-c", 'ulimit -f 8; exec "$@"', "sh", process.execPath, "-e", script, path]);
  expect(String(stderr)).toContain("EFBIG");
  expect([readdirSync(directory.path), readFileSync(path, "utf8")]).toEqual([["a.json"], "{}"]);
});

test.each([
  ["file", ""],
  ["directory", "content"],
])("commitIfAbsent keeps the first %s, and no staging path is left", (kind, contentPath) => {
  using directory = createTempDirectory();
  const target = join(directory.path, "target");
  const outcomes = ["first", "second"].map((text) => {
    using staging = createStagingPath(target);
    if (kind === "directory") mkdirSync(staging.path);
    writeFileSync(join(staging.path, contentPath), text);
    return staging.commitIfAbsent();
  });
  expect(outcomes).toEqual([true, false]);
  expect(readdirSync(directory.path)).toEqual(["target"]);
  expect(readFileSync(join(target, contentPath), "utf8")).toBe("first");
});
