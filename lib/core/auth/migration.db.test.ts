import { beforeAll, expect, test } from "vitest";
import { db } from "#lib/platform/db/client";
import { openConnection } from "#lib/platform/db/connect";
import { createMigrator } from "#lib/platform/db/migrate";

beforeAll(async () => {
  const client = await openConnection(process.env.DATABASE_URL);
  await client.query("DROP SCHEMA public CASCADE; CREATE SCHEMA public");
  await createMigrator(client).migrate("11");
  await client.query(`
    INSERT INTO "User" (id, name, email, role, "updatedAt")
    SELECT id, id, id, 'admin', now() FROM unnest('{linked,reinvited,promoted,untouched}'::text[]) id;
    INSERT INTO "Account" (id, "accountId", "providerId", "userId", "updatedAt")
    VALUES ('1', 'issuer subject', 'oidc', 'linked', now()), ('2', 'untouched', 'credential', 'untouched', now());
    INSERT INTO "Invitation" ("tokenHash", "userId", "expiresAt") VALUES
      ('first', 'reinvited', now() + interval '12 days'), ('second', 'reinvited', now() + interval '13 days'),
      ('before promotion', 'promoted', now() + interval '13 days'), ('only', 'untouched', now() + interval '13 days');
    INSERT INTO "AuditEvent" (at, via, action, subject, detail) VALUES
      (now(), 'page', 'changed', 'person', '{"personId": "promoted", "role": "admin"}'),
      (now() - interval '2 days', 'page', 'changed', 'person', '{"personId": "untouched", "role": "admin"}')`);
  await createMigrator(client).migrate();
  await client.end();
});

test("people linked under schema 11 become sign-on only", async () => {
  expect(await db.user.findMany({ where: { signOnOnly: true } })).toMatchObject([{ id: "linked" }]);
});

test("links superseded by a later invitation or role change are deleted", async () => {
  expect((await db.invitation.findMany()).map(({ tokenHash }) => tokenHash).sort()).toEqual(["only", "second"]);
});
