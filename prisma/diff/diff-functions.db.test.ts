import { cpSync, mkdtempDisposableSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { openConnection } from "#lib/platform/db/connect";
import { diffFunctions } from "./diff-functions.ts";

const client = await openConnection(process.env.DATABASE_URL);
afterAll(() => client.end());

/** Diffs a copy of prisma/functions in which `pattern` is replaced in append-only.sql. */
async function diffEditedCopy(pattern, replacement) {
  using directory = mkdtempDisposableSync(join(tmpdir(), "mitjul-functions-"));
  cpSync("prisma/functions", directory.path, { recursive: true });
  const path = join(directory.path, "append-only.sql");
  writeFileSync(path, readFileSync(path, "utf8").replace(pattern, replacement));
  return await diffFunctions(client, directory.path);
}

test("an added comment is not a difference", async () => {
  expect(await diffEditedCopy("BEGIN\n", "BEGIN\n  -- A comment.\n")).toBe("");
});

test.each([
  ["a changed function body", "is append-only'", "is immutable'", /^- .*is append-only.*\n\+ .*is immutable/m],
  ["a changed trigger event", " OR TRUNCATE", "", /^- .*TRUNCATE ON public."AuditEvent".*\n\+ /m],
  ["a missing trigger", /^CREATE TRIGGER .*"Rubric".*$/m, "", /^- CREATE TRIGGER .*"Rubric"/m],
  ["an extra function", /$/, "CREATE FUNCTION one() RETURNS int RETURN 1;", /^\+ CREATE .*public\.one\(\)/m],
])("reports %s, and leaves the database unchanged", async (_case, pattern, replacement, expected) => {
  expect(await diffEditedCopy(pattern, replacement)).toMatch(expected);
  expect(await diffFunctions(client, "prisma/functions")).toBe("");
});

test("reports a trigger that a migration left disabled", async ({ onTestFinished }) => {
  await client.query('ALTER TABLE "Result" DISABLE TRIGGER append_only');
  onTestFinished(() => client.query('ALTER TABLE "Result" ENABLE TRIGGER append_only'));
  expect(await diffFunctions(client, "prisma/functions")).toContain("[tgenabled = D]");
});

test("names the file that contains invalid SQL", async () => {
  await expect(diffEditedCopy("CREATE FUNCTION", "CREATE FUNCTON")).rejects.toThrow("append-only.sql: syntax error");
});
