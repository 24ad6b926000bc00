import { betterAuth } from "better-auth";
import { nextCookies } from "better-auth/next-js";
import { genericOAuth } from "better-auth/plugins/generic-oauth";
import { writeAuditEvent } from "#lib/core/audit/audit";
import { db } from "#lib/platform/db/client";
import { type ErrorCode, UserError } from "#lib/platform/errors/user-error";
import { log } from "#lib/platform/logging/log";
import { buildAccountId, loadProviderConfig, PROVIDER_ID } from "./oidc-provider.ts";
import { buildSessionOptions } from "./session-options.ts";
import { disablePasswordSignIn } from "./sign-on-only.ts";

/** Maps the sign-in page's `error` parameter, set by better-auth, the provider or this module, to an error code. */
const ERROR_CODES = {
  signup_disabled: "signOnUninvited",
  email_not_found: "signOnNoEmail",
  state_mismatch: "signOnExpired",
  state_not_found: "signOnExpired",
  access_denied: "signOnDenied",
  unverified: "signOnUnverified",
  verification_unknown: "signOnVerificationUnknown",
  other_account: "signOnOtherAccount",
  deactivated: "deactivated",
  unreachable: "signOnUnreachable",
} satisfies Record<string, ErrorCode>;
type RejectionReason = keyof typeof ERROR_CODES;

const NO_TOKENS = { accessToken: null, refreshToken: null, idToken: null };

export const getSignOnErrorCode = (error: string): ErrorCode =>
  Object.hasOwn(ERROR_CODES, error) ? ERROR_CODES[error as RejectionReason] : "signOnFailed";

/**
 * Returns why the user may not sign on, if so. better-auth has matched them by provider account or, the first time, by
 * e-mail.
 */
async function findRejectionReason(
  { id, emailVerified }: { id?: string; emailVerified?: boolean },
  { iss, sub, email_verified }: Record<string, unknown> = {},
): Promise<RejectionReason | undefined> {
  if (!emailVerified) return email_verified === undefined ? "verification_unknown" : "unverified";
  const { active, accounts } = await db.user.findUniqueOrThrow({
    where: { id },
    select: {
      active: true,
      accounts: { where: { accountId: { startsWith: buildAccountId(iss, "") } }, select: { accountId: true } },
    },
  });
  if (!active) return "deactivated";
  // A reassigned e-mail address must not inherit its previous owner's access.
  return accounts.some(({ accountId }) => accountId !== buildAccountId(iss, sub)) ? "other_account" : undefined;
}

/** Separate from the password instance, because better-auth serves no request until provider discovery finishes. */
async function createSignOn() {
  return betterAuth({
    ...buildSessionOptions(),
    onAPIError: { errorURL: "/sign-in" },
    // better-auth's limiter would count all clients behind one proxy as one.
    rateLimit: { enabled: false },
    account: {
      storeStateStrategy: "cookie",
      updateAccountOnSignIn: false,
      // `findRejectionReason` checks the e-mail, and an invited user has no locally verified address yet.
      accountLinking: { trustedProviders: [PROVIDER_ID], requireLocalEmailVerified: false },
    },
    user: {
      async validateUserInfo({ user, source }) {
        const error = await findRejectionReason(user, source.oauth?.profile);
        return error && { error };
      },
    },
    databaseHooks: {
      account: { create: { before: async () => ({ data: NO_TOKENS }) } },
      session: {
        create: {
          before: ({ userId }) => disablePasswordSignIn(userId),
          after: async ({ userId }) =>
            void (await writeAuditEvent({ id: userId }, "signedIn", "person", { detail: { method: "oidc" } })),
        },
      },
    },
    plugins: [genericOAuth({ config: [await loadProviderConfig()] }), nextCookies()],
  });
}

/** Returns the provider's authorization URL. `next` is the local path to open after sign-on. */
export async function startSignOn(next: string, headers: Headers): Promise<string> {
  const { api } = await createSignOn();
  const errorCallbackURL = `/sign-in?${new URLSearchParams({ next })}`;
  const { url } = await api.signInSocial({
    body: { provider: PROVIDER_ID, callbackURL: next, errorCallbackURL, disableRedirect: true },
    headers,
  });
  if (!url) throw new UserError("signOnFailed");
  return url;
}

/** Handles the provider's callback. The response sets a session, or redirects to the sign-in page with an `error`. */
export async function finishSignOn(request: Request): Promise<Response> {
  try {
    const response = await (await createSignOn()).handler(request);
    const reason = response.headers.get("Location")?.match(/^\/sign-in\?.*?\berror=(\w{1,64})/)?.[1];
    if (reason) log.warn({ reason }, "single sign-on refused");
    return response;
  } catch (error) {
    if (!(error instanceof UserError && error.code === "signOnUnreachable")) throw error;
    return new Response(null, { status: 302, headers: { Location: "/sign-in?error=unreachable" } });
  }
}
