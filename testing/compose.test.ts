import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { createTempDirectory } from "./temp-directory.ts";

test.each([
  ["openai/gpt-oss-120b", " --prefix-cache-retention-interval=128"],
  ["Qwen/Qwen3-8B", ""],
])("compose.yaml starts %s with the retention flag only if it accepts it", (model, flag) => {
  const script = readFileSync("compose.yaml", "utf8")
    .match(/'(case .*)'/)[1]
    .replaceAll("$$", "$");
  using directory = createTempDirectory();
  writeFileSync(join(directory.path, "vllm"), '#!/bin/sh\necho "$@"', { mode: 0o755 });
  const output = execFileSync("/bin/sh", ["-c", script, "sh", model, "--flag"], { env: { PATH: directory.path } });
  expect(String(output).trim()).toBe(`serve ${model} --flag${flag}`);
});
