import { expect, test } from "vitest";
import { db } from "#lib/platform/db/client";
import { toUserError } from "./to-user-error.ts";

test("only Postgres's disk_full maps to diskFull, from both raw and model queries", async () => {
  await db.$executeRaw`CREATE FUNCTION fill() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END'`;
  await db.$executeRaw`CREATE TRIGGER fill BEFORE DELETE ON "Company" EXECUTE FUNCTION fill()`;
  expect(await db.company.deleteMany().catch(toUserError)).toMatchObject({ code: "diskFull" });
  expect(await db.$executeRaw`DELETE FROM "Company"`.catch(toUserError)).toMatchObject({ code: "diskFull" });
  expect(await db.$executeRaw`SELECT 1 / 0`.catch(toUserError)).not.toMatchObject({ code: "diskFull" });
});
