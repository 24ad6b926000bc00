import { hash } from "node:crypto";
import { type Actor, can } from "#lib/core/access/permissions";
import { db } from "#lib/platform/db/client";
import type { User } from "#lib/platform/db/generated/client";
import { UserError } from "#lib/platform/errors/user-error";
import { SCOPE_PERMISSIONS, type Scope } from "./scopes.ts";
import { countRequest } from "./throttle.ts";

export const MAX_REQUESTS_PER_MINUTE = 600;

export const canIssueKeys = (issuer: User): boolean => issuer.active && can(issuer, "integrate");

/**
 * Returns the key's issuer, limited to the key's scopes. Reads only the `Authorization` header. Throws `badKey` or
 * `rateLimited`.
 */
export async function authenticateApiKey(headers: Headers, via: "api" | "mcp"): Promise<Actor> {
  const token = /^Bearer +(\S+)$/i.exec(headers.get("authorization") ?? "")?.[1] ?? "";
  const key = await db.apiKey.findUnique({
    where: { tokenHash: hash("sha256", token), revokedAt: null },
    include: { issuer: true },
  });
  if (!key || !canIssueKeys(key.issuer) || key.scopes.includes("mcp") !== (via === "mcp"))
    throw new UserError("badKey");
  await countRequest(key.id, MAX_REQUESTS_PER_MINUTE);
  if (Date.now() - (key.lastUsedAt?.getTime() ?? 0) > 60_000)
    await db.apiKey.update({ where: { id: key.id }, data: { lastUsedAt: new Date() } });
  const { id, name, role } = key.issuer;
  const permissions = key.scopes.flatMap((scope) => SCOPE_PERMISSIONS[scope as Scope]);
  return { id, name, role, companyIds: [], key: { id: key.id, via, permissions } };
}

export async function hasMcpKey(): Promise<boolean> {
  const keys = await db.apiKey.findMany({
    where: { scopes: { has: "mcp" }, revokedAt: null },
    select: { issuer: true },
  });
  return keys.some(({ issuer }) => canIssueKeys(issuer));
}
