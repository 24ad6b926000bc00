import type { GenericOAuthConfig } from "better-auth/plugins/generic-oauth";
import { z } from "zod";
import { UserError } from "#lib/platform/errors/user-error";
import { log } from "#lib/platform/logging/log";
import { readSettings } from "#lib/platform/settings/settings";

export const PROVIDER_ID = "oidc";
const TIMEOUT_MS = 10_000;

const discoverySchema = z.object({
  issuer: z.string(),
  userinfo_endpoint: z.url().optional(),
  token_endpoint_auth_methods_supported: z.array(z.string()).default(["client_secret_basic"]),
});

const claimsSchema = z.object({
  sub: z.string().min(1),
  // ASCII only: some non-ASCII letters lowercase to ASCII ones, which could match another user's address.
  email: z.email().optional().catch(undefined),
  // Some providers send the boolean as a string.
  email_verified: z.union([z.boolean(), z.stringbool()]).optional().catch(false),
});
type Claims = z.infer<typeof claimsSchema>;

/** Includes `issuer`, because a subject is unique only per issuer and `OIDC_ISSUER` can change. */
export const buildAccountId = (issuer: unknown, subject: unknown): string => `${issuer} ${subject}`;

const stripTrailingSlash = (url: string): string => url.replace(/\/$/, "");

async function fetchJson<T>(schema: z.ZodType<T>, url: string, headers?: HeadersInit): Promise<T> {
  let status: number | undefined;
  try {
    const response = await fetch(url, { headers, cache: "no-store", signal: AbortSignal.timeout(TIMEOUT_MS) });
    status = response.status;
    return schema.parse(await response.json());
  } catch (error) {
    log.warn({ url, status, error: (error as Error).cause ?? error }, "request to the sign-on provider failed");
    throw new UserError("signOnUnreachable");
  }
}

/**
 * Parses `idToken`, which better-auth has verified. Fetches the e-mail claims from `userInfoUrl` if the token lacks
 * them.
 */
async function readClaims(idToken: string, accessToken?: string, userInfoUrl?: string): Promise<Claims | undefined> {
  const claims = claimsSchema.parse(JSON.parse(Buffer.from(idToken.split(".")[1] ?? "", "base64url").toString()));
  if (!userInfoUrl || (claims.email && claims.email_verified !== undefined)) return claims;
  const userInfo = await fetchJson(claimsSchema, userInfoUrl, { Authorization: `Bearer ${accessToken}` });
  return userInfo.sub === claims.sub ? { ...claims, ...userInfo } : undefined;
}

/**
 * Returns the provider's configuration. better-auth checks state, PKCE, and the ID token's signature, issuer, audience,
 * expiry and nonce. This adds a discovery timeout, and requires an ID token and an issuer equal to `OIDC_ISSUER`.
 */
export async function loadProviderConfig(): Promise<GenericOAuthConfig> {
  const { OIDC_ISSUER, OIDC_CLIENT_ID, OIDC_CLIENT_SECRET, OIDC_TRUST_EMAIL } = readSettings();
  if (!OIDC_ISSUER || !OIDC_CLIENT_ID) throw new UserError("notFound");
  const discoveryUrl = `${stripTrailingSlash(OIDC_ISSUER)}/.well-known/openid-configuration`;
  const { issuer, ...metadata } = await fetchJson(discoverySchema, discoveryUrl);
  if (stripTrailingSlash(issuer) !== stripTrailingSlash(OIDC_ISSUER))
    throw new UserError("signOnOtherIssuer", { issuer });
  return {
    providerId: PROVIDER_ID,
    discoveryUrl,
    clientId: OIDC_CLIENT_ID,
    clientSecret: OIDC_CLIENT_SECRET,
    authentication: metadata.token_endpoint_auth_methods_supported.includes("client_secret_basic") ? "basic" : "post",
    scopes: ["openid", "email"],
    pkce: true,
    requireIdTokenVerification: true,
    disableSignUp: true,
    accountSubject: ({ profile }) => buildAccountId(issuer, profile.sub),
    async getUserInfo({ idToken, accessToken }) {
      const claims = idToken && (await readClaims(idToken, accessToken, metadata.userinfo_endpoint).catch(() => {}));
      if (!claims) return null;
      return { ...claims, iss: issuer, id: claims.sub, emailVerified: claims.email_verified ?? OIDC_TRUST_EMAIL };
    },
  };
}
