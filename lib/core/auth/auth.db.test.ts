import { Readable } from "node:stream";
import { expect, test } from "vitest";
import { importRoster } from "#lib/features/people/import-roster";
import { invitePeople } from "#lib/features/people/invite-people";
import { addCompany } from "#lib/features/people/manage-companies";
import { resetPassword, updatePerson } from "#lib/features/people/manage-people";
import { db } from "#lib/platform/db/client";
import { runMitjul } from "#testing/mitjul-process";
import { createActor } from "#testing/review-fixture";
import { loadActors, signIn } from "./auth.ts";
import { acceptLink } from "./links.ts";

const admin = await createActor("admin");
const signInWithPassword = (email, password = "first password") => signIn({ email, password }, new Headers());
const acceptInvitation = (link, password = "first password") =>
  acceptLink({ token: new URL(link).searchParams.get("token"), name: "Joined", email: "chosen@example.com", password });

async function createJoinedUser(email) {
  const [{ link }] = (await invitePeople(admin, [{ name: "New", email }])).links;
  expect(await acceptInvitation(link)).toBe(email);
  return { link, ...(await db.user.findUnique({ where: { email } })) };
}

test("a link is single-use, and a reset revokes the old password and its sessions", async () => {
  const { id, email, link } = await createJoinedUser("a@example.com");
  await expect(acceptInvitation(link)).rejects.toMatchObject({ code: "linkExpired" });
  await signInWithPassword(email);
  const resetLink = await resetPassword(admin, id);
  expect(await db.session.count({ where: { userId: id } })).toBe(0);
  await expect(signInWithPassword(email)).rejects.toMatchObject({ code: "wrongPassword" });
  await acceptInvitation(resetLink, "second password");
  await signInWithPassword(email, "second password");
});

test("a deactivated user cannot sign in until the CLI recovers them as an admin", async () => {
  const { id, email } = await createJoinedUser("b@example.com");
  await updatePerson(admin, { id, active: false });
  await expect(signInWithPassword(email)).rejects.toMatchObject({ code: "deactivated" });
  expect(await loadActors([id])).toEqual([]);
  await expect(updatePerson(admin, { id: admin.id, active: false })).rejects.toMatchObject({ code: "notYourself" });

  const { stdout } = await runMitjul(["recover", email], { DATABASE_URL: process.env.DATABASE_URL });
  await acceptInvitation(stdout.trim());
  expect(await loadActors([id])).toMatchObject([{ role: "admin" }]);
});

test("sign-in attempts are rate-limited, including parallel ones and the correct password", async () => {
  const { email } = await createJoinedUser("c@example.com");
  const codes = await Promise.all(
    Array.from({ length: 14 }, () => signInWithPassword(email, "a guess").catch(({ code }) => code)),
  );
  expect(codes.filter((code) => code === "wrongPassword")).toHaveLength(10);
  await expect(signInWithPassword(email.toUpperCase())).rejects.toMatchObject({ code: "tooManyAttempts" });
});

test("a roster of 300 rows is imported atomically", async () => {
  for (const name of ["가", "나"]) await addCompany(admin, name);
  const rows = Array.from(
    { length: 300 },
    (_, n) => `평가자${n},Person${n}@Example.com,${n ? "," : "채용 담당자,가;나"}`,
  );
  const uploadRoster = (lines) =>
    importRoster(admin, Readable.from([Buffer.from(["이름,이메일,역할,회사", ...lines].join("\n"))]));
  await expect(uploadRoster([...rows, "홍,not an address,,"])).rejects.toMatchObject({
    code: "rosterRow",
    values: { row: 302 },
  });
  expect(await db.user.count({ where: { email: { startsWith: "person" } } })).toBe(0);
  expect((await uploadRoster(rows)).links).toHaveLength(300);
  expect(
    await db.user.findUnique({ where: { email: "person0@example.com" }, include: { companies: true } }),
  ).toMatchObject({ role: "recruiter", companies: [{}, {}] });
});
