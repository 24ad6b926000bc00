import { randomUUID } from "node:crypto";
import { makeSignature } from "better-auth/crypto";
import { buildSessionOptions } from "#lib/core/auth/session-options";
import { db } from "#lib/platform/db/client";

/** Stores a session for `userId`, and returns the request headers of a browser that is signed in with it. */
export async function createSessionHeaders(userId, createdAt = new Date()) {
  const token = randomUUID();
  await db.session.create({
    data: { id: randomUUID(), token, userId, createdAt, expiresAt: new Date(Date.now() + 7 * 86_400_000) },
  });
  const value = encodeURIComponent(`${token}.${await makeSignature(token, buildSessionOptions().secret)}`);
  return new Headers({ cookie: `mitjul.session_token=${value}` });
}
