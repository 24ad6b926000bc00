import type { BetterAuthOptions } from "better-auth";
import { prismaAdapter } from "better-auth/adapters/prisma";
import { db } from "#lib/platform/db/client";
import { readSecret } from "#lib/platform/settings/secret";
import { getPublicUrl, readSettings } from "#lib/platform/settings/settings";

/**
 * Returns the options shared by password and single sign-on authentication, so that their sessions are interchangeable.
 */
export function buildSessionOptions(): BetterAuthOptions {
  const settings = readSettings();
  return {
    baseURL: getPublicUrl(settings),
    secret: readSecret(settings.MITJUL_DATA_DIR, "auth-secret"),
    database: prismaAdapter(db, { provider: "postgresql" }),
    advanced: { cookiePrefix: "mitjul" },
    telemetry: { enabled: false },
    logger: { disabled: true },
  };
}
