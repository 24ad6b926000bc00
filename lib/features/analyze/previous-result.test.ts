import { writeFile } from "node:fs/promises";
import { expect, test } from "vitest";
import { createRevision } from "#engines/essay/revision";
import { analyzeApplication } from "#testing/analyze";
import { ENGLISH } from "#testing/applicants";
import { createTempDirectory } from "#testing/temp-directory";
import { readPreviousResult } from "./previous-result.ts";

test("a result is matched by its text, regardless of its hash and masks", async () => {
  using directory = createTempDirectory();
  const path = `${directory.path}/T-1.json`;
  await writeFile(path, JSON.stringify({ ...(await analyzeApplication()), revision: "earlier" }));
  expect(await readPreviousResult(path, createRevision(ENGLISH))).toMatchObject({ revision: "earlier" });

  const answers = ENGLISH.answers.map((answer) => ({ ...answer, text: answer.text.replace("40", "41") }));
  expect(await readPreviousResult(path, createRevision({ ...ENGLISH, answers }))).toBeUndefined();
});
