import { Readable } from "node:stream";
import { expect, test } from "vitest";
import { loadActors } from "#lib/core/auth/auth";
import { acceptLink } from "#lib/core/auth/links";
import { db } from "#lib/platform/db/client";
import { createActor } from "#testing/review-fixture";
import { importRoster } from "./import-roster.ts";
import { invitePeople } from "./invite-people.ts";
import { listPeople } from "./list-people.ts";
import { addCompany } from "./manage-companies.ts";
import { resetPassword, updatePerson } from "./manage-people.ts";

const admin = await createActor("admin");
for (const name of ["North", "South"]) await addCompany(admin, name);

const ADMIN = { role: "admin", companies: [] };
const EVALUATOR = { role: "evaluator", companies: [] };
const NORTH = { role: "recruiter", companies: ["North"] };
const EXPIRED = { code: "linkExpired" };

const invitePerson = (email, access, choice) => invitePeople(admin, [{ name: "Invited", email, ...access }], choice);
const useLink = (link) =>
  acceptLink({
    token: new URL(link).searchParams.get("token"),
    name: "N",
    email: "x@example.com",
    password: "a password",
  });
const sendRoster = (...rows) =>
  importRoster(admin, Readable.from([Buffer.from(["Name,Email,Role,Company", ...rows].join("\n"))]));
const findPerson = async (email) => (await listPeople(admin)).people.find((person) => person.email === email);

let personCount = 0;
async function createInvitedPerson(access = EVALUATOR) {
  const email = `person${++personCount}@example.com`;
  const [{ link }] = (await invitePerson(email, access)).links;
  return { email, link, id: (await findPerson(email)).id };
}

test("inviting a known address with another role changes nothing until the admin accepts", async () => {
  const { email, link, id } = await createInvitedPerson();
  expect(await invitePerson(email, ADMIN)).toMatchObject({
    status: "review",
    differences: [{ email, before: EVALUATOR, after: ADMIN }],
  });
  await useLink(link);
  expect(await loadActors([id])).toMatchObject([{ role: "evaluator" }]);
});

test.each([
  ["an invitation as admin", ({ email }) => invitePerson(email, ADMIN, { acceptedEmails: [email], renewLinks: false })],
  ["a renewed invitation", ({ email }) => invitePerson(email, NORTH, { acceptedEmails: [], renewLinks: true })],
  ["a reset", ({ id }) => resetPassword(admin, id)],
  ["a change of role", ({ id }) => updatePerson(admin, { id, access: ADMIN })],
  [
    "a change of companies",
    ({ id }) => updatePerson(admin, { id, access: { ...NORTH, companies: ["North", "South"] } }),
  ],
  [
    "a deactivation that is undone",
    async ({ id }) => {
      for (const active of [false, true]) await updatePerson(admin, { id, active });
    },
  ],
])("%s revokes the previous link", async (_, change) => {
  const person = await createInvitedPerson(NORTH);
  await change(person);
  await expect(useLink(person.link)).rejects.toMatchObject(EXPIRED);
});

test("a change of role returns a link for someone who has not joined", async () => {
  const { id, email } = await createInvitedPerson();
  expect(await useLink(await updatePerson(admin, { id, access: NORTH }))).toBe(email);
});

test("saving the same access keeps the link", async () => {
  const { id, email, link } = await createInvitedPerson(NORTH);
  expect(await updatePerson(admin, { id, access: NORTH })).toBeNull();
  expect(await useLink(link)).toBe(email);
});

test("when a link is used during a role change, either it succeeds or a new link is issued", async () => {
  const { id, link } = await createInvitedPerson();
  const [used, newLink] = await Promise.all([
    useLink(link).catch(() => null),
    updatePerson(admin, { id, access: ADMIN }),
  ]);
  expect([used, newLink].filter(Boolean)).toHaveLength(1);
});

test("a roster with a difference stores nothing, and then applies only what was accepted", async () => {
  const [unchanged, promoted] = [await createInvitedPerson(NORTH), await createInvitedPerson()];
  await useLink(promoted.link);
  const review = await sendRoster(
    `K,${unchanged.email},recruiter,South`,
    `P,${promoted.email},admin,`,
    "New,new@example.com,,",
  );
  expect(review).toMatchObject({ newCount: 1, differences: [{ after: { companies: ["South"] } }, { after: ADMIN }] });
  expect(await findPerson("new@example.com")).toBeUndefined();

  const result = await invitePeople(admin, review.invitees, { acceptedEmails: [promoted.email], renewLinks: false });
  expect(result).toMatchObject({ links: [{ email: "new@example.com" }], changedCount: 1, unchangedCount: 1 });
  expect([await findPerson(unchanged.email), await findPerson(promoted.email)]).toMatchObject([NORTH, ADMIN]);
  expect(await useLink(unchanged.link)).toBe(unchanged.email);
});

test("a roster's blank role and company keep a known person's access", async () => {
  const { email } = await createInvitedPerson(NORTH);
  expect(await sendRoster(`K,${email},,`)).toMatchObject({ status: "review", differences: [], pendingCount: 1 });
});

test("a roster does not change the admin who sends it", async () => {
  const { email } = await db.user.findUnique({ where: { id: admin.id } });
  await invitePerson(email, EVALUATOR, { acceptedEmails: [email], renewLinks: true });
  expect(await findPerson(email)).toMatchObject(ADMIN);
});

test("a roster's unknown company is an error that names its row", async () => {
  await expect(sendRoster("A,a@example.com,,", "B,b@example.com,recruiter,North;Nrth")).rejects.toMatchObject({
    code: "rosterCompany",
    values: { row: 3, name: "Nrth" },
  });
  expect([await findPerson("a@example.com"), await db.company.count()]).toEqual([undefined, 2]);
});

test.each([
  [["East"], "unknownCompany"],
  [[], "recruiterNeedsCompany"],
  [undefined, "recruiterNeedsCompany"],
])("a new recruiter with the companies %j is rejected", async (companies, code) => {
  await expect(invitePerson("c@example.com", { role: "recruiter", companies })).rejects.toMatchObject({ code });
});
