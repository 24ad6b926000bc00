import { betterAuth } from "better-auth";
import { APIError } from "better-auth/api";
import { nextCookies } from "better-auth/next-js";
import type { Actor } from "#lib/core/access/permissions";
import { writeAuditEvent } from "#lib/core/audit/audit";
import { db } from "#lib/platform/db/client";
import { UserError } from "#lib/platform/errors/user-error";
import { readTimeZoneCookie } from "#lib/platform/i18n/time-zone";
import { buildSessionOptions } from "./session-options.ts";
import { hasProvider } from "./sign-on-only.ts";
import { countAttempt, resetAttempts } from "./throttle.ts";

export const MAX_ATTEMPTS_PER_ACCOUNT = 10;
const MAX_ATTEMPTS_PER_ADDRESS = 200;
/** The lifetime of a single sign-on session, so that a user disabled at the provider loses access here too. */
const SIGN_ON_SESSION_MS = 12 * 3_600_000;

// The single sign-on callback is the only better-auth HTTP route that is mounted. All other access uses these
// functions.
function createAuth() {
  return betterAuth({
    ...buildSessionOptions(),
    emailAndPassword: { enabled: true, disableSignUp: true },
    plugins: [nextCookies()],
  });
}

let instance: ReturnType<typeof createAuth> | undefined;

/** Creates the instance lazily, so that a build does not write the auth secret. */
function getAuthApi(): ReturnType<typeof createAuth>["api"] {
  instance ??= createAuth();
  return instance.api;
}

export async function findSession(headers: Headers): Promise<{ id: string; userId: string } | undefined> {
  const session = (await getAuthApi().getSession({ headers }))?.session;
  if (!session || Date.now() - session.createdAt.getTime() < SIGN_ON_SESSION_MS || !hasProvider()) return session;
  return (await db.user.count({ where: { id: session.userId, signOnOnly: true } })) ? undefined : session;
}

export async function findActor(headers: Headers): Promise<Actor | undefined> {
  const session = await findSession(headers);
  const actor = session && (await loadActors([session.userId]))[0];
  return actor && { ...actor, timeZone: readTimeZoneCookie(headers) };
}

export async function loadActors(ids: string[]): Promise<Actor[]> {
  const users = await db.user.findMany({
    where: { id: { in: ids }, active: true },
    include: { companies: { select: { id: true } } },
    orderBy: { id: "asc" },
  });
  return users.map(({ id, name, role, companies }) => ({
    id,
    name,
    role,
    companyIds: companies.map((company) => company.id),
  }));
}

export async function signIn(credentials: { email: string; password: string }, headers: Headers): Promise<void> {
  const email = credentials.email.toLowerCase();
  // Only the last X-Forwarded-For entry is trusted: our own server or proxy appended it.
  const addressKey = `address ${headers.get("x-forwarded-for")?.split(",").at(-1)?.trim()}`;
  await countAttempt(addressKey, MAX_ATTEMPTS_PER_ADDRESS);
  await countAttempt(email, MAX_ATTEMPTS_PER_ACCOUNT);
  // The same error as for a wrong password, to prevent account enumeration.
  if (hasProvider() && (await db.user.count({ where: { email, signOnOnly: true } })))
    throw new UserError("wrongPassword");
  const { user } = await getAuthApi()
    .signInEmail({ body: { email, password: credentials.password }, headers })
    .catch((error: unknown) => {
      throw error instanceof APIError ? new UserError("wrongPassword") : error;
    });
  await resetAttempts(email, "all");
  await resetAttempts(addressKey, "last");
  if (await db.user.count({ where: { email, active: false } })) throw new UserError("deactivated");
  await writeAuditEvent(user, "signedIn", "person", { detail: { method: "password" } });
}

export async function signOut(headers: Headers): Promise<void> {
  await getAuthApi().signOut({ headers });
}
