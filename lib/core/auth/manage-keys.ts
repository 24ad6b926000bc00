import { hash, randomBytes } from "node:crypto";
import { z } from "zod";
import { type Actor, authorize } from "#lib/core/access/permissions";
import { writeAuditEvent } from "#lib/core/audit/audit";
import { db } from "#lib/platform/db/client";
import { createUserTextSchema } from "#lib/platform/db/text";
import { UserError } from "#lib/platform/errors/user-error";
import { canIssueKeys } from "./authenticate.ts";
import { API_SCOPES, type Scope } from "./scopes.ts";

const name = createUserTextSchema(100).trim().min(1);
export const newKeySchema = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("api"), name, scopes: z.array(z.enum(API_SCOPES)) }),
  /** `acknowledged`: the admin confirmed that essays will be sent to the MCP client. */
  z.object({ kind: z.literal("mcp"), name, acknowledged: z.boolean() }),
]);
export type NewKey = z.infer<typeof newKeySchema>;

export interface KeyRow {
  id: string;
  name: string;
  scopes: Scope[];
  issuer: string;
  createdAt: Date;
  lastUsedAt: Date | null;
  /** `stopped` while its issuer is not an active admin. */
  state: "active" | "stopped" | "revoked";
}

/** Returns the token. Only its hash is stored. */
export async function issueKey(actor: Actor | undefined, key: NewKey): Promise<string> {
  authorize(actor, "integrate");
  if (key.kind === "mcp" && !key.acknowledged) throw new UserError("mcpUnacknowledged");
  const scopes: Scope[] = key.kind === "mcp" ? ["mcp"] : API_SCOPES.filter((scope) => key.scopes.includes(scope));
  if (!scopes.length) throw new UserError("scopeNeeded");
  const token = `mitjul_${randomBytes(32).toString("base64url")}`;
  await db.$transaction(async (tx) => {
    const { id } = await tx.apiKey.create({
      data: { name: key.name, scopes, issuerId: actor.id, tokenHash: hash("sha256", token) },
    });
    await writeAuditEvent(actor, "changed", "apiKey", { detail: { keyId: id, issued: scopes.join(" ") } }, tx);
  });
  return token;
}

export async function revokeKey(actor: Actor | undefined, id: string): Promise<void> {
  authorize(actor, "integrate");
  await db.$transaction(async (tx) => {
    const { count } = await tx.apiKey.updateMany({
      where: { id, revokedAt: null },
      data: { revokedAt: new Date() },
    });
    if (count) await writeAuditEvent(actor, "changed", "apiKey", { detail: { keyId: id, revoked: true } }, tx);
  });
}

export async function listKeys(actor: Actor | undefined): Promise<KeyRow[]> {
  authorize(actor, "integrate");
  const keys = await db.apiKey.findMany({
    include: { issuer: true },
    orderBy: [{ revokedAt: { sort: "desc", nulls: "first" } }, { createdAt: "desc" }],
  });
  return keys.map(({ id, name, scopes, issuer, createdAt, lastUsedAt, revokedAt }) => ({
    id,
    name,
    scopes: scopes as Scope[],
    issuer: issuer.name,
    createdAt,
    lastUsedAt,
    state: revokedAt ? "revoked" : canIssueKeys(issuer) ? "active" : "stopped",
  }));
}
