import { expect, test, vi } from "vitest";
import { createProgressBar } from "./progress.ts";

test("the progress bar shows no time left before it has an estimate", () => {
  using write = vi.spyOn(process.stderr, "write").mockReturnValue(true);
  using bar = createProgressBar();
  bar.start(10, 0, { unit: "claims" });
  const output = write.mock.calls.map(([text]) => text).join("");
  expect(output).toContain("0/10 claims");
  expect(output).not.toContain("left");
});
