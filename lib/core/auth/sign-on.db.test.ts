import { afterEach, expect, test, vi } from "vitest";
import { invitePeople } from "#lib/features/people/invite-people";
import { listPeople } from "#lib/features/people/list-people";
import { resetPassword, updatePerson } from "#lib/features/people/manage-people";
import { db } from "#lib/platform/db/client";
import { getPublicUrl, readSettings } from "#lib/platform/settings/settings";
import { startIdentityProvider } from "#testing/identity-provider";
import { createActor } from "#testing/review-fixture";
import { createSessionHeaders } from "#testing/session";
import { findActor, signIn } from "./auth.ts";
import { acceptLink, recoverAdmin } from "./links.ts";
import { finishSignOn, getSignOnErrorCode, startSignOn } from "./sign-on.ts";
import { deleteLinkedPasswords } from "./sign-on-only.ts";
import { updatePassword } from "./update-password.ts";

// Next.js cannot set cookies outside a request, so the mock stores them in `cookieJar`.
const cookieJar = vi.hoisted(() => new Map());
vi.mock("better-auth/next-js", async () => {
  const { createAuthMiddleware } = await import("better-auth/api");
  const handler = createAuthMiddleware(async ({ context }) => storeCookies(context.responseHeaders));
  return { nextCookies: () => ({ id: "jar", hooks: { after: [{ matcher: () => true, handler }] } }) };
});
function storeCookies(headers) {
  for (const cookie of headers?.getSetCookie() ?? []) cookieJar.set(cookie.split("=")[0], cookie.split(";")[0]);
}
const buildCookieHeaders = () => new Headers({ cookie: [...cookieJar.values()].join("; ") });

const APP_URL = getPublicUrl(readSettings());
const admin = await createActor("admin");
afterEach(() => vi.unstubAllEnvs());

async function startConfiguredProvider(accounts, configuration) {
  const provider = await startIdentityProvider(APP_URL, accounts, configuration);
  for (const [name, value] of Object.entries(provider.env)) vi.stubEnv(name, value);
  return provider;
}

async function inviteEvaluator(email) {
  await invitePeople(admin, [{ name: "Invited", email, role: "evaluator", companies: [] }]);
  return (await db.user.findUnique({ where: { email } })).id;
}

/** Follows the provider's redirects as `account`. Returns the signed-in user's id, or the error code. */
async function signOn(account, beforeReturn = () => {}) {
  cookieJar.clear();
  let url = await startSignOn("/kits", new Headers());
  while (!url.startsWith(APP_URL)) {
    const form = url.includes("/interaction/") && { method: "POST", body: new URLSearchParams({ account }) };
    const { headers } = await fetch(url, { headers: buildCookieHeaders(), redirect: "manual", ...form });
    storeCookies(headers);
    url = new URL(headers.get("location"), url).href;
  }
  beforeReturn();
  const { headers } = await finishSignOn(new Request(url, { headers: buildCookieHeaders() }));
  storeCookies(headers);
  const error = new URL(headers.get("location"), APP_URL).searchParams.get("error");
  return (await findActor(buildCookieHeaders()))?.id ?? getSignOnErrorCode(error);
}

test("sign-on needs no password, keeps the role, stores no token and revokes the invitation link", async () => {
  const id = await inviteEvaluator("a@example.com");
  using _ = await startConfiguredProvider({ a: { email: "A@Example.com", email_verified: true } });
  expect([await signOn("a"), await signOn("a")]).toEqual([id, id]);
  expect(await db.user.findUnique({ where: { id }, include: { accounts: true, invitations: true } })).toMatchObject({
    name: "Invited",
    role: "evaluator",
    emailVerified: true,
    accounts: [{ accessToken: null, refreshToken: null, idToken: null, password: null }],
    invitations: [],
  });
  const events = await db.auditEvent.findMany({ where: { actorId: id, action: "signedIn" } });
  expect(events.map(({ detail }) => detail)).toEqual([{ method: "oidc" }, { method: "oidc" }]);

  await updatePerson(admin, { id, active: false });
  expect(await signOn("a")).toBe("deactivated");
  expect(await db.session.count({ where: { userId: id } })).toBe(0);
});

test.each([
  ["UserInfo", true],
  ["the ID token", false],
])(
  "an e-mail from %s must be verified, or trusted where the provider does not say",
  async (_, conformIdTokenClaims) => {
    const email = `k-${conformIdTokenClaims}@example.com`;
    const id = await inviteEvaluator(email);
    const userCount = await db.user.count();
    using _provider = await startConfiguredProvider(
      {
        uninvited: { email: "uninvited@example.com", email_verified: true },
        kelvin: { email: email.replace("k", "\u212a"), email_verified: true },
        unverified: { email, email_verified: "false" },
        unspecified: { email },
      },
      { conformIdTokenClaims },
    );
    expect(await signOn("uninvited")).toBe("signOnUninvited");
    expect(await signOn("kelvin")).toBe("signOnNoEmail");
    expect(await signOn("nobody")).toBe("signOnDenied");
    expect(await signOn("unspecified")).toBe("signOnVerificationUnknown");
    vi.stubEnv("OIDC_TRUST_EMAIL", "true");
    expect(await signOn("unverified")).toBe("signOnUnverified");
    expect(await signOn("unspecified")).toBe(id);
    expect(await db.user.count()).toBe(userCount);
  },
);

test("an address is bound to its first provider account until a reset, and a subject to its issuer", async () => {
  const [id, other] = [await inviteEvaluator("b@example.com"), await inviteEvaluator("c@example.com")];
  const claims = { email: "b@example.com", email_verified: true };
  using _first = await startConfiguredProvider({ old: claims, successor: claims });
  expect([await signOn("old"), await signOn("successor")]).toEqual([id, "signOnOtherAccount"]);
  await resetPassword(admin, id);
  expect(await signOn("successor")).toBe(id);

  using _second = await startConfiguredProvider({ successor: { ...claims, email: "c@example.com" }, moved: claims });
  expect([await signOn("successor"), await signOn("moved")]).toEqual([other, id]);
});

test("a callback needs the originating browser's cookies and a valid ID token", async () => {
  const id = await inviteEvaluator("d@example.com");
  using idp = await startConfiguredProvider({ d: { email: "d@example.com", email_verified: true } });
  let transformToken = (token) => token;
  idp.provider.on("grant.success", ({ body }) => Object.assign(body, { id_token: transformToken(body.id_token) }));
  expect(await signOn("d")).toBe(id);
  expect(await signOn("d", () => cookieJar.clear())).toBe("signOnExpired");
  for (transformToken of [() => undefined, (token) => `${token.slice(0, -8)}AAAAAAAA`])
    expect(await signOn("d")).toBe("signOnFailed");
});

test("an unreachable provider and a mismatched issuer have their own error codes", async () => {
  using idp = await startConfiguredProvider({ e: {} });
  vi.stubEnv("OIDC_ISSUER", `${idp.env.OIDC_ISSUER}/.`);
  await expect(signOn("e")).rejects.toMatchObject({ code: "signOnOtherIssuer" });
  vi.stubEnv("OIDC_ISSUER", `${idp.env.OIDC_ISSUER}/`);
  expect(await signOn("e", idp[Symbol.dispose])).toBe("signOnUnreachable");
  await expect(signOn("e")).rejects.toMatchObject({ code: "signOnUnreachable" });
});

test("OIDC_ISSUER requires OIDC_CLIENT_ID and https", () => {
  expect(() => readSettings({ OIDC_ISSUER: "https://login.example.com" })).toThrow(/OIDC_CLIENT_ID.*OIDC_ISSUER/);
  expect(() => readSettings({ OIDC_ISSUER: "http://localhost.example.com" })).toThrow(/OIDC_ISSUER.*https/);
});

const PASSWORD = "a long password";
const setPassword = (link) =>
  acceptLink({ token: new URL(link).searchParams.get("token"), name: "N", email: "x@example.com", password: PASSWORD });
const tryPassword = (email) =>
  signIn({ email, password: PASSWORD }, new Headers()).then(
    () => "signedIn",
    ({ code }) => code,
  );
const startProviderForEmail = (email) => startConfiguredProvider({ self: { email, email_verified: true } });

async function createUserWithPassword(email) {
  const id = await inviteEvaluator(email);
  await setPassword(await resetPassword(admin, id));
  return id;
}

test("the first sign-on deletes the password and its sessions", async () => {
  const email = "password@example.com";
  const id = await createUserWithPassword(email);
  using _ = await startProviderForEmail(email);
  expect(await tryPassword(email)).toBe("signedIn");
  const previousSession = await createSessionHeaders(id);
  expect(await signOn("self")).toBe(id);
  await expect(
    updatePassword({ currentPassword: PASSWORD, newPassword: PASSWORD }, buildCookieHeaders()),
  ).rejects.toMatchObject({ code: "signOnOnly" });
  expect([await tryPassword(email), await findActor(previousSession)]).toEqual(["wrongPassword", undefined]);
});

test("no reset, invitation or role change issues a link to a sign-on-only user", async () => {
  const email = "linked@example.com";
  const id = await inviteEvaluator(email);
  using _ = await startProviderForEmail(email);
  await signOn("self");
  for (let reset = 0; reset < 2; reset++) expect(await resetPassword(admin, id)).toBeNull();
  await invitePeople(admin, [{ name: "N", email }], { acceptedEmails: [email], renewLinks: true });
  await updatePerson(admin, { id, access: { role: "admin", companies: [] } });
  expect(await db.invitation.count({ where: { userId: id } })).toBe(0);
});

test("recoverAdmin allows a password until the next sign-on", async () => {
  const email = "recovered@example.com";
  await inviteEvaluator(email);
  using _ = await startProviderForEmail(email);
  await signOn("self");
  await setPassword(await recoverAdmin(email));
  expect(await tryPassword(email)).toBe("signedIn");
  await signOn("self");
  expect(await tryPassword(email)).toBe("wrongPassword");
});

test("removing the provider restores no password, and lets an admin issue a link", async () => {
  const email = "removed@example.com";
  const id = await createUserWithPassword(email);
  using _ = await startProviderForEmail(email);
  await signOn("self");
  vi.unstubAllEnvs();
  expect(await tryPassword(email)).toBe("wrongPassword");
  expect((await listPeople(admin)).people.find((person) => person.id === id).state).toBe("needsLink");
  await setPassword(await resetPassword(admin, id));
  expect(await tryPassword(email)).toBe("signedIn");
});

test("a password from before the upgrade works only until a provider is configured", async () => {
  const email = "upgraded@example.com";
  await db.user.update({ where: { id: await createUserWithPassword(email) }, data: { signOnOnly: true } });
  await deleteLinkedPasswords();
  expect(await tryPassword(email)).toBe("signedIn");
  using _ = await startProviderForEmail(email);
  expect(await tryPassword(email)).toBe("wrongPassword");
  await deleteLinkedPasswords();
  vi.unstubAllEnvs();
  expect(await tryPassword(email)).toBe("wrongPassword");
});

test("only a sign-on-only user's session expires after 12 hours", async () => {
  const email = "session@example.com";
  const id = await inviteEvaluator(email);
  using _ = await startProviderForEmail(email);
  await signOn("self");
  const findActorIdAtSessionAge = async (userId, hours) =>
    (await findActor(await createSessionHeaders(userId, new Date(Date.now() - hours * 3_600_000))))?.id;
  expect([
    await findActorIdAtSessionAge(id, 11),
    await findActorIdAtSessionAge(id, 13),
    await findActorIdAtSessionAge(admin.id, 13),
  ]).toEqual([id, undefined, admin.id]);
});
