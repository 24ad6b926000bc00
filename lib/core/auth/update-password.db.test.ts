import { expect, test } from "vitest";
import { resetPassword } from "#lib/features/people/manage-people";
import { db } from "#lib/platform/db/client";
import { createActor } from "#testing/review-fixture";
import { createSessionHeaders } from "#testing/session";
import { findActor, signIn } from "./auth.ts";
import { acceptLink } from "./links.ts";
import { updatePassword } from "./update-password.ts";

const admin = await createActor("admin");
const CHANGE = { currentPassword: "old password", newPassword: "new password" };

async function createSignedInUser() {
  const { id } = await createActor("evaluator");
  const token = new URL(await resetPassword(admin, id)).searchParams.get("token");
  const email = await acceptLink({ token, name: "N", email: "x@example.com", password: CHANGE.currentPassword });
  return { id, email, headers: await createSessionHeaders(id) };
}

test("the new password replaces the old one, and the change is audited", async () => {
  const { id, email, headers } = await createSignedInUser();
  await updatePassword(CHANGE, headers);
  await expect(signIn({ email, password: CHANGE.currentPassword }, new Headers())).rejects.toMatchObject({
    code: "wrongPassword",
  });
  await signIn({ email, password: CHANGE.newPassword }, new Headers());
  expect(
    await db.auditEvent.count({ where: { actorId: id, detail: { equals: { personId: id, passwordChanged: true } } } }),
  ).toBe(1);
});

test("a change revokes the other sessions and keeps the current one", async () => {
  const { id, headers } = await createSignedInUser();
  const otherHeaders = await createSessionHeaders(id);
  expect(await updatePassword(CHANGE, headers)).toBe(1);
  expect([(await findActor(headers)).id, await findActor(otherHeaders)]).toEqual([id, undefined]);
});

test("attempts with a wrong current password are rate-limited", async () => {
  const { headers } = await createSignedInUser();
  for (let attempt = 0; attempt < 10; attempt++)
    await expect(updatePassword({ ...CHANGE, currentPassword: "a guess" }, headers)).rejects.toMatchObject({
      code: "wrongCurrentPassword",
    });
  await expect(updatePassword(CHANGE, headers)).rejects.toMatchObject({ code: "tooManyAttempts" });
});

test("a password change requires a session", async () => {
  await expect(updatePassword(CHANGE, new Headers())).rejects.toMatchObject({ code: "signedOut" });
});
