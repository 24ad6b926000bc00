import type { Permission } from "#lib/core/access/permissions";

export const API_SCOPES = ["write", "read", "unmasked"] as const;
export type ApiScope = (typeof API_SCOPES)[number];
/** A key with the `mcp` scope has no other scope, and works only on the MCP endpoint. */
export type Scope = ApiScope | "mcp";

export const SCOPE_PERMISSIONS: Record<Scope, Permission[]> = {
  write: ["browse", "manageCycles"],
  read: ["browse", "export"],
  unmasked: ["browse", "export", "seeUnmasked"],
  mcp: ["browse", "export"],
};
